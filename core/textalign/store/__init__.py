"""The corpus file. All SQL is here."""
