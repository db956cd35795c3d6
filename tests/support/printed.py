"""Reading a PDF's text."""


def squeezed(text):
    """Its letters and digits alone, since a title is printed in spaced capitals."""
    return "".join(filter(str.isalnum, text)).casefold()
