"""The server's process. It reads its settings from its input, reports on its output, and ends when its input does."""

import errno
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

import msgspec

from campaign._sharing.messages import Report, Settings
from campaign.errors import Trouble

_DENIED_ON_WINDOWS = 10013


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that started this one
    pipe = _own_input()
    settings = msgspec.json.decode(pipe.readline(), type=Settings)
    threading.Thread(target=_end_with, args=(pipe,), daemon=True).start()
    try:
        listener = _listen(settings.host, settings.ports)
    except Trouble as trouble:
        return _report(Report(trouble=trouble.message))
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)  # the GM's typing comes first
    sys.setswitchinterval(
        0.0005
    )  # or each query for the table's page would wait 5 ms on a thread that makes a long one

    from campaign._sharing.web.running import run

    run(settings, listener, _report)


def _own_input() -> BinaryIO:
    """On Windows, a read that waits on the standard input itself holds up the loading of libraries."""
    pipe = os.fdopen(os.dup(0), "rb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _end_with(pipe: BinaryIO) -> None:
    with suppress(OSError):
        pipe.read()
    os._exit(0)


def _report(report: Report) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()


def _listen(host: str, ports: tuple[int, ...]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                problem = f"Port {port} is in use by another program. Pick another with --port, or leave that out."
            elif error.errno in (errno.EACCES, _DENIED_ON_WINDOWS):
                problem = f"This computer doesn't allow port {port}. Pick one above 1023 with --port."
            else:
                raise _no_such_host(host) from error
        except (TypeError, ValueError) as error:  # a name that can't be a host's
            raise _no_such_host(host) from error
    raise Trouble(problem)


def _no_such_host(host: str) -> Trouble:
    return Trouble(f"{host} isn't an address of this computer now. Give one that is, or 0.0.0.0 for all of them.")


if __name__ == "__main__":
    main()
