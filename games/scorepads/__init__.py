"""The yazboz for real cards. See docs/yazboz.md."""
