"""Many chapters at once: their partners, their list, and their review as one."""
