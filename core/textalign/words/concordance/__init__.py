"""Every occurrence of a word, phrase or pattern in many texts."""
