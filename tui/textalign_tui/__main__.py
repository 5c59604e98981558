"""`python -m textalign_tui`."""

from textalign_tui.cli import main

main()
