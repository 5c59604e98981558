"""What a scan comes to: its families, who shares with whom, and sources."""
