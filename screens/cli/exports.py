"""The commands that write recaps and exports."""

import click

COMMANDS: list[click.Command] = []
