"""Letting a long job in the background give way to the GM."""

import time


class Lull:
    """The app says when it is busy, and the job waits between its steps until it isn't."""

    def __init__(self) -> None:
        self._from = 0.0

    def put_off(self, seconds: float) -> None:
        self._from = max(self._from, time.monotonic() + seconds)

    def begin_in(self, seconds: float) -> None:
        self._from = time.monotonic() + seconds

    def wait(self) -> None:
        time.sleep(0)  # or the app would wait 5 ms for the interpreter, each time that it lets go of it
        while (left := self._from - time.monotonic()) > 0:
            time.sleep(left)
