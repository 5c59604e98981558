"""How two words score, and how good a score chance gives."""
