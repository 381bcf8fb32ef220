"""A tournament played in a room. Its organiser takes every step; nothing happens by itself."""
