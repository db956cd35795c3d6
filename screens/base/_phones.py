"""The app's hold on the players' phones. Nothing of sharing is imported for a campaign that was never shared."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from campaign.disk import paths
from rules.base.refusal import Refusal

if TYPE_CHECKING:
    from campaign._sharing.gm import SeatedPhone, Sharing
    from campaign._sharing.server import Server, Status
    from campaign.campaign import Campaign

T = TypeVar("T")


class Summary(NamedTuple):
    """All that the Table shows of sharing, so that drawing it reads no file."""

    status: "Status | None" = None  # while this window shares
    requests: "tuple[SeatedPhone, ...]" = ()
    seated: "tuple[SeatedPhone, ...]" = ()
    waiting: int = 0  # in the inbox
    showing: bool = False


class Phones:
    """For one open campaign. `changed` is called when there is something to redraw, and `warn` with any trouble."""

    def __init__(self, campaign: "Campaign", changed: Callable[[], object], warn: Callable[[str], object]) -> None:
        self.summary = Summary()
        self._campaign, self._changed, self._warn = campaign, changed, warn
        self._sharing: Sharing | None = None
        self._server: Server | None = None
        self._identity = self._digest = self._warned = ""

    def use(self, job: "Callable[[Sharing], T]") -> T:
        """Any fault comes out as a refusal, so that none can stop the Table."""
        try:
            return job(self._loaded())
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(_fault(error)) from error

    def change(self, job: "Callable[[Sharing], T]") -> T:
        """The same, and the screen follows at once."""
        try:
            return self.use(job)
        finally:
            self.poll()

    def start(self) -> None:
        def start(sharing: "Sharing") -> None:
            self._server = self._server or sharing.server()
            self._server.start()

        self.change(start)

    def stop(self) -> bool:
        """Whether it was on."""
        server, self._server, self._warned = self._server, None, ""
        if server:
            server.stop()
        return server is not None

    def confirm(self, phone: "SeatedPhone") -> None:
        self.change(lambda sharing: sharing.confirm(phone.id))

    def choose(self, host: str) -> None:
        if server := self._server:
            self.change(lambda _: server.choose(host))

    def poll(self) -> None:
        before = self.summary.status
        try:
            changed = self._look()
            message = self.summary.status.message if self.summary.status else ""
        except Exception as error:  # whatever it is, the Table goes on
            changed, message = False, error.message if isinstance(error, Refusal) else _fault(error)
        if message and message != self._warned:
            self._warned = message
            self._warn(message)
        elif (
            not message and before and before.state == "on" and before.message
        ):  # a server that keeps failing is told of only once
            self._warned = ""
        if changed:
            self._changed()

    def _look(self) -> bool:
        """Whether anything is new."""
        folder = paths.home() / "phones"
        if not self._sharing and not folder.exists():
            return False
        played, self._digest = self._digest != self._campaign.digest, self._campaign.digest
        if played and self._identity != (identity := self._campaign.entries.row(1).digest):
            if self._identity:  # another campaign has taken the file's place, and the key isn't for that one
                self.stop()
                self._sharing = None
            self._identity = identity
        before, status = self.summary, self._server.status if self._server else None
        if not self._sharing and not any(folder.glob(f"{self._identity}-*")):
            self.summary = Summary()
            return self.summary != before
        sharing = self._loaded()
        stored = sharing.refresh()
        asking = tuple(sharing.requests()) if status else ()
        self.summary = Summary(status, asking, tuple(sharing.seated()), len(sharing.inbox), bool(sharing.handout))
        return stored or self.summary != before

    def _loaded(self) -> "Sharing":
        if not self._sharing:
            from campaign._sharing.gm import Sharing

            self._sharing = Sharing(self._campaign)
        return self._sharing


def _fault(error: Exception) -> str:
    return f"Sharing hit a fault ({error!r}). The campaign is safe, and play can go on."
