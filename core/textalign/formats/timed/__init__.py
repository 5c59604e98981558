"""Subtitles and timed lyrics."""
