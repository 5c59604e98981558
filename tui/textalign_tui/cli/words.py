"""The commands that align words: compare, scan and find."""

import click

COMMANDS: list[click.Command] = []
