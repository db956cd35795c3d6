"""The difference between two states, stored with each entry so that no rule ever runs twice.

A patch is a list of [path, old, new]. A path steps through field names and list positions; a last step such as
"3:" stands for a list's items from the fourth on. Read forwards a patch replays an entry, and backwards undoes it.
"""

from functools import cache
from itertools import compress, count
from operator import is_not, ne
from types import NoneType, UnionType
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct, convert, structs, to_builtins

Path: TypeAlias = tuple[str | int, ...]
Patch: TypeAlias = list[tuple[Path, Any, Any]]
T = TypeVar("T")
_LONG = 40  # past this, only the changed end of a list of plain values is stored


def clone(value: T) -> T:
    """A copy that is safe to change. Frozen parts are shared."""
    node: Any = value
    if type(node) is list:
        return [clone(item) for item in node]  # type: ignore[return-value]
    if type(node) is dict:
        return node.copy()  # type: ignore[return-value]
    if (nested := _nested(node.__class__)) is not None:
        node = node.__copy__()
        for field in nested:
            if (part := getattr(node, field)) is not None:
                setattr(node, field, clone(part))
    return node  # type: ignore[no-any-return]


def diff(old: Any, new: Any, path: Path = ()) -> Patch:
    patch: Patch = []
    if isinstance(old, Struct) and type(old) is type(new):
        was, now = structs.astuple(old), structs.astuple(new)
        for index in compress(count(), map(is_not, was, now)):
            if was[index] != now[index]:
                patch += diff(was[index], now[index], (*path, old.__struct_fields__[index]))
    elif isinstance(old, list | tuple) and old and isinstance(old[0], Struct):
        for index in compress(count(), map(is_not, old, new)):  # most of a long list is shared
            if old[index] != new[index]:
                patch += diff(old[index], new[index], (*path, index))
        if len(old) != len(new):
            shared = min(len(old), len(new))
            patch.append(((*path, f"{shared}:"), to_builtins(old[shared:]), to_builtins(new[shared:])))
    elif isinstance(old, list | tuple) and type(old) is type(new) and len(old) > _LONG:
        shared = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
        patch.append(((*path, f"{shared}:"), to_builtins(old[shared:]), to_builtins(new[shared:])))
    else:
        patch.append((path, to_builtins(old), to_builtins(new)))
    return patch


def evolve(state: T, patch: Patch) -> T:
    for path, _, new in patch:
        state = _put(state, type(state), path, new)
    return state


def revert(state: T, patch: Patch) -> T:
    for path, old, _ in reversed(patch):
        state = _put(state, type(state), path, old)
    return state


def condensed(patch: Patch) -> Patch:
    """For `evolve` only: a long run of changes, without those that a later one overwrites."""
    kept: Patch = []
    written: set[Path] = set()
    for change in reversed(patch):
        path = change[0]
        if path in written:
            continue
        stands = written.isdisjoint([path[:length] for length in range(1, len(path))])
        if stands:
            kept.append(change)
        # A change to a list's tail overwrites nothing, since earlier changes may still need the items that it cuts.
        if not (stands and str(path[-1]).endswith(":")):
            written.add(path)
    return kept[::-1]


def _put(node: Any, hint: Any, path: Path, value: Any) -> Any:
    if not path:
        return value if type(value) is hint else convert(value, hint)
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(node)
        items[step] = _put(node[step], hint.__args__[0], rest, value)
        return items if type(node) is list else tuple(items)
    if step.endswith(":"):
        return node[: int(step[:-1])] + convert(value, hint)
    return structs.replace(node, **{step: _put(getattr(node, step), _hints(node.__class__)[step], rest, value)})


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _nested(kind: Any) -> tuple[str, ...] | None:
    """The fields that need copies of their own. None for a kind that can't change, and so needs no copy."""
    if not issubclass(kind, Struct) or kind.__struct_config__.frozen:
        return None

    def changeable(hint: Any) -> bool:
        if isinstance(hint, UnionType):
            return any(map(changeable, get_args(hint)))
        return hint not in (int, str, bool, NoneType) and get_origin(hint) is not tuple

    return tuple(field for field in kind.__struct_fields__ if changeable(_hints(kind)[field]))
