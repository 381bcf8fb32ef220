"""Günün elleri: the same few hands for everybody, each day. See docs/daily.md."""
