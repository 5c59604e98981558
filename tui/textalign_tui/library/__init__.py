"""The first screen: a corpus's documents and runs, from which every other feature starts."""
