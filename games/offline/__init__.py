"""Commands that need no database, broker or setting. Each module has `main(argv) -> int`."""
