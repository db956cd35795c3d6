"""What all commands share: the group, the CAMPAIGN argument, and printing."""

import json
import os
import sys
from typing import Any

import click
from click.shell_completion import CompletionItem

from campaign.manage import library
from rules.base.refusal import Refusal
from rules.base.text import clean


class Commands(click.Group):
    """A first word that is no command is a campaign to open. A refusal is exit status 1."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if len(args) == 1 and not args[0].startswith("-") and self._is_campaign(args[0]):
            args = ["open", *args]
        return super().resolve_command(ctx, args)

    def _is_campaign(self, word: str) -> bool:
        """A campaign may be called `inbox`, and that command can't stand alone."""
        command = self.commands.get(word)
        return not command or (any(each.required for each in command.params) and bool(library.filed(word)))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return [*super().shell_complete(ctx, incomplete), *map(CompletionItem, _campaigns(ctx, None, incomplete))]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            warn(refusal.message)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            from screens import crash_report

            warn(crash_report.report(error))
        ctx.exit(1)


def say(text: str) -> None:
    click.echo("\n".join(map(clean, text.split("\n"))))


def warn(text: str) -> None:
    click.echo("\n".join(map(clean, text.split("\n"))), err=True)


def say_json(value: Any) -> None:
    import msgspec

    try:
        encoded = msgspec.json.encode(value)
    except UnicodeEncodeError:  # a path in no encoding
        encoded = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    laid_out = msgspec.json.format(encoded)  # as text, a long war's would be copied three times on its way out
    click.echo(laid_out if hasattr(sys.stdout, "buffer") else laid_out.decode(), nl=False)
    click.echo()


def as_typed(argument: str) -> str:
    """An argument as UTF-8, also where the locale couldn't read it."""
    if sys.getfilesystemencoding() == "utf-8" or os.name == "nt":
        return argument
    return os.fsencode(argument).decode("utf-8", "replace")


def _campaigns(ctx: click.Context, param: click.Parameter | None, incomplete: str) -> list[str]:
    return [path.stem for path in library.paths() if path.stem.casefold().startswith(incomplete.casefold())]


def _campaign(ctx: click.Context, param: click.Parameter, value: str) -> str:
    return value if not value or value.lower().endswith(".tablebook") else as_typed(value)


campaign_argument = click.argument("campaign", shell_complete=_campaigns, callback=_campaign)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
