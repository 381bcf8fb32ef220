"""A finished match: its replay, the proof of its deals, and the coach."""
