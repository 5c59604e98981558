"""What a scan comes to: families, who shares with whom, and sources."""
