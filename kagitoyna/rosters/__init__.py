"""Lists of people as organisers keep them: typed, pasted, or in a file. docs/lists.md."""
