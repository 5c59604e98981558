"""The parts of an import: finding files, reading them, telling which are known, and the summary."""
