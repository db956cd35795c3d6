"""What the server's process is told when it starts, and what it reports. Each is one line of JSON on a pipe."""

from msgspec import Struct


class Settings(Struct, frozen=True):
    campaign: str  # its path, in hex, since a path may be in no encoding
    folder: str  # the storage's, likewise
    identity: str
    host: str
    ports: tuple[int, ...]  # the first that is free is used


class Report(Struct, frozen=True):
    port: int = 0  # 0 if it can't listen
    trouble: str = ""  # for the GM
    streams: int = 0
    phones: frozenset[str] = frozenset()  # the ids of those with a stream open
