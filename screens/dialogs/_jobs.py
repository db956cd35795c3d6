"""A list of things to do, which is made again when the secrets are folded or unfolded."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from rules.base.refusal import Choice
from screens.base.dialog import PickDialog

Jobs: TypeAlias = Mapping[Choice | str, Callable[[], object] | None]  # a plain string is a heading, with no job


class JobsDialog(PickDialog):
    def __init__(self, heading: str, listed: Callable[[], Jobs]) -> None:
        self._listed, self._jobs = listed, listed()
        super().__init__(heading, list(self._jobs), lambda choice: (job := self._jobs[choice]) and job())

    def secrets_changed(self) -> None:
        self.app.attempt(self._list_again)

    def _list_again(self) -> None:
        self._jobs = self._listed()
        self.choices = list(self._jobs)
        self.rows.offer(self.choices, None)
        self.on_input_changed()
        self.on_resize()
