"""The games, as pure functions from a state and a line to events. No screens, SQL, files, clock or chance."""

from rules._released.finder import install as _install

_install()
