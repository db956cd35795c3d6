"""The commands that keep a campaign safe."""

import click

COMMANDS: list[click.Command] = []
