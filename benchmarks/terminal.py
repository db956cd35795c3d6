"""A program in a pseudo-terminal, timed from outside by what it writes. Linux only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import Self

PATIENCE = 60
_DROPPED = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")  # as on a GM's own laptop


class Terminal:
    def __init__(self, module: str, *arguments: str | Path, size: tuple[int, int] = (80, 24)) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = {name: value for name, value in os.environ.items() if name not in _DROPPED}
        environment |= {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "PYTHONPATH": str(Path(__file__).parents[1]),
        }
        self.started, self.written = time.perf_counter(), b""
        command = [sys.executable, "-m", module, *arguments]
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def shows(self, text: str) -> float:
        """Seconds from the start until this text is written."""
        while text.encode() not in self.written:
            if not self._read(PATIENCE):
                raise TimeoutError(f"{text!r} never showed: {self.written[-500:]!r}")
        return time.perf_counter() - self.started

    def answers(self, keys: str, quiet: float = 0.08) -> float:
        """Seconds from these keys until the last byte of whatever they cause."""
        self.written, sent = b"", time.perf_counter()
        os.write(self.master, keys.encode())
        self._read(2)
        return self.settles(quiet) - sent

    def settles(self, quiet: float) -> float:
        last = time.perf_counter()
        while self._read(quiet):
            last = time.perf_counter()
        return last

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="ascii", errors="ignore")
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1000

    def _read(self, timeout: float) -> bool:
        ready = bool(select.select([self.master], [], [], timeout)[0])
        self.written += os.read(self.master, 1 << 20) if ready else b""
        return ready
