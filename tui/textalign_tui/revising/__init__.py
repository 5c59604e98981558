"""New editions, colleagues' copies, and the disagreements that they bring."""
