"""An import hook that serves the table of aliases. Nothing is imported for an alias until someone uses it."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

from rules._released.aliases import MOVED

# For each of today's modules, the released names that it lacks, and where each is now.
_LOST: dict[str, dict[str, str]] = defaultdict(dict)
for _old, _new in MOVED.items():
    _module, _, _name = _old.partition(":")
    if _name:
        _LOST[MOVED.get(_module, _module)][_name] = _new


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _AliasLoader(name, ""), is_package=not MOVED[name])
        spec = PathFinder.find_spec(name, path) if name in _LOST else None
        if spec and spec.origin:
            spec.loader = _ForwardingLoader(name, spec.origin)
        return spec


class _AliasLoader(SourceFileLoader):
    """Gives the new module itself, so that classes, caches and patches are shared between the two paths."""

    def exec_module(self, module: ModuleType) -> None:
        if new := MOVED[self.name]:
            sys.modules[self.name] = import_module(new)


class _ForwardingLoader(SourceFileLoader):
    """Loads a module as usual, then makes it and its classes answer to the names that they have lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        lost = {name: new for name, new in _LOST[self.name].items() if "." not in name}

        def forward(name: str) -> Any:
            if name == "__all__":  # for `import *`
                return [each for each in dir(module) if not each.startswith("_")]
            if name not in lost:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return _find(lost[name])

        vars(module).update(__getattr__=forward, __dir__=lambda: [*vars(module), *lost])
        for name in _LOST[self.name].keys() - lost.keys():
            owner, member = name.split(".")
            setattr(getattr(module, owner), member, _Member(_LOST[self.name][name]))


class _Member:
    """A released method or property of a class."""

    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        found = _find(self.new)
        return found.__get__(instance, owner) if hasattr(found, "__get__") else found


def _find(new: str) -> Any:
    module, _, name = new.partition(":")
    return attrgetter(name)(import_module(module))
