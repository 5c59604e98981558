"""Many chapters at once: finding their partners, aligning them, and reviewing them as one."""
