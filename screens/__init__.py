"""All that a person sees: the app and the command line."""

import rules as _rules  # noqa: F401 (importing it makes the released module paths work)
