"""The default sentence aligner, a conditional random field."""
