"""Pictures for tests."""

import io

from PIL import Image


def saved(image, form="JPEG", **how):
    image.save(file := io.BytesIO(), form, **how)
    return file.getvalue()


def drawn(colour="teal", form="JPEG", size=(64, 48)):
    return saved(Image.new("RGB", size, colour), form)


def noisy(size=(400, 300)):
    """One that doesn't compress, and so takes many of a file's pages."""
    return saved(Image.effect_noise(size, 60).convert("RGB"))
