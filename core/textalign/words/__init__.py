"""Word alignment: the passages that texts share."""
