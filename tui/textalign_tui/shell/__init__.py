"""The frame around every feature: the app, its jobs, keys, help and settings."""
