"""A file of any kind that holds notes, as Markdown."""

import base64
import binascii
import hashlib
import io
import re
import warnings
import zipfile

from campaign.disk.files import decode
from campaign.errors import Trouble
from campaign.imports._notes.files import Archive, File, suffix_of

_DATA = re.compile(r"data:image/([a-z+-]+);base64,([A-Za-z0-9+/=]+)")
_DEFINITION = re.compile(r"^\[([^\]\n^]+)\]: *<?([^\s>]+\.(?:png|jpe?g|gif|webp|md))>? *$", re.MULTILINE)
_REFERENCE = re.compile(r"(\[[^\[\]\n]*\])\[([^\[\]\n]+)\]")
# Text that would later be taken for markup. What may mark a secret is left to be read as one.
_TYPED_TAG = re.compile(r"<(?=/?[a-z]+ ?/?>)(?!/?(?:secret|gm|dm|details|summary)\b)", re.IGNORECASE)
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def markdown_of(path: str, data: bytes) -> tuple[str, dict[str, File]]:
    """The text, and the pictures that were inside it under the names that it now gives them."""
    suffix, pictures = suffix_of(path), dict[str, File]()
    if suffix == ".docx":
        text = _from_html(_word_as_html(path, data))
    else:
        text = decode(data, path) if data.strip() else ""
        text = _from_html(text) if suffix in (".html", ".htm") else text
        text = _without_margin(text) if suffix == ".txt" else text

    def taken_out(found: re.Match[str]) -> str:
        try:
            picture = base64.b64decode(found[2])
        except binascii.Error:
            picture = b""
        name = f"picture-{hashlib.sha256(picture).hexdigest()[:12]}.{found[1]}"
        pictures[name] = File(len(picture), lambda: picture)
        return name

    return _inlined(_DATA.sub(taken_out, _LINE_END.sub("\n", text).replace("\xa0", " "))), pictures


def _without_margin(text: str) -> str:
    """Google Docs ends a text file with the comments from its margin, each after its letter."""
    found = re.search(r"^\[a\](?=\S)", text, re.MULTILINE)
    if not found or "[a]" not in text[: found.start()]:
        return text
    return f"{text[: found.start()]}%%{text[found.start() :].replace('%%', '')}%%"


def _inlined(text: str) -> str:
    """Google Docs gives each picture's address at the document's end, which may be in another session."""
    addresses = dict(_DEFINITION.findall(text))
    used = {label for _, label in _REFERENCE.findall(text) if label in addresses} if addresses else set()
    if not used:
        return text
    text = _REFERENCE.sub(lambda found: f"{found[1]}({addresses[found[2]]})" if found[2] in used else found[0], text)
    return _DEFINITION.sub(lambda found: "" if found[1] in used else found[0], text)


def _word_as_html(path: str, data: bytes) -> str:
    import mammoth

    margins = ""
    with zipfile.ZipFile(marked := io.BytesIO(), "w") as copy:
        for name, file in dict(Archive(path).members(io.BytesIO(data))).items():  # with the limits of any archive
            content = file.read() if file else b""
            if re.fullmatch(r"word/(?:header|footer)\d*\.xml", name):
                margins += " ".join(re.findall(r"<w:t(?: [^<>]*)?>([^<]*)", content.decode(errors="replace"))) + " "
            if name == "word/document.xml" and b"<w:vanish" in content:
                content = b"</w:r>".join(map(_marked_if_hidden, content.split(b"</w:r>")))
            copy.writestr(name, content)
    try:
        styles = "comment-reference => sup.comment\np[style-name='Title'] => h1:fresh"
        page = str(mammoth.convert_to_html(marked, style_map=styles).value)
    except Exception as error:  # its XML parser has errors of its own
        raise Trouble(f"{path} can't be read as a Word document. Save it again as .docx.") from error
    return page + (f"<p>%%{margins.replace('%%', '').strip()}%%</p>" if margins.strip() else "")


def _marked_if_hidden(xml: bytes) -> bytes:
    """It ends in one run of text, which Word may be set not to show."""
    if not re.search(rb"<w:vanish(?! w:val=.(?:0|false))", xml.rpartition(b"</w:pPr>")[2]):
        return xml
    return re.sub(rb"(<w:t(?: [^<>]*)?>)([^<]+)", rb"\1%%\2%%", xml)


def _from_html(html: str) -> str:
    """Comments, Word's in the margin included, stay where they were made, marked as comments."""
    from bs4 import BeautifulSoup, Comment
    from markdownify import MarkdownConverter

    with warnings.catch_warnings(action="ignore"):  # of a page that looks like a file's name
        page = BeautifulSoup(html, "html.parser")
    for mark in page.select("sup.comment > a"):
        label = page.find("dt", id=str(mark["href"]).lstrip("#"))
        if label and (remark := label.find_next_sibling("dd")):
            mark.replace_with(f" %%{remark.get_text(' ').replace('↑', '').strip()}%%")
            remark.decompose()
            label.decompose()
    for mark in page.select("a[id^=cmnt_ref]"):  # Google's
        if (label := page.find("a", id=str(mark.get("href")).lstrip("#"))) and (remark := label.find_parent("div")):
            label.extract()
            mark.replace_with(f" %%{remark.extract().get_text(' ').replace('%%', '').strip()}%%")
    for comment in page.find_all(string=lambda each: isinstance(each, Comment)):
        comment.replace_with(f"%%{comment}%%")
    for hidden in page.select(".secret, .gm, .gm-only, .dm-only, [hidden]"):
        hidden.replace_with(f"%%{hidden.get_text(' ').replace('%%', '')}%%")
    for head in page.select("head"):
        head.decompose()
    for words in page.find_all(string=_TYPED_TAG):
        if not words.find_parent(["pre", "code"]):
            words.replace_with(_TYPED_TAG.sub("&lt;", words))
    converter = MarkdownConverter(
        heading_style="ATX", bullets="-", table_infer_header=True, keep_inline_images_in=["td", "th", "p", "span"]
    )
    try:
        return str(converter.convert_soup(page))
    except RecursionError:
        return page.get_text("\n")
