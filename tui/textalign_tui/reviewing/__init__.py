"""What reviewing rows and reviewing matches share: verdicts, notes, undo and search."""
