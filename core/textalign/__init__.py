"""Align texts: shared passages word by word, translations sentence by sentence."""
