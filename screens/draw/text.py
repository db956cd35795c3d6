"""For the screens that don't yet import `Content` themselves."""

from textual.content import Content

import screens._released.text  # noqa: F401

Text = Content
