"""The report on accuracy and agreement."""
