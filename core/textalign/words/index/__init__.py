"""Seed-and-extend search, which finds shared passages without aligning every pair."""
