"""Tables and records, whose rows are documents, sentences or pairs."""
