"""One campaign's life, with no screen: the log, undo, corrections, backups, search, the library, recaps."""

import rules as _rules  # noqa: F401 (importing it makes the released module paths work)
