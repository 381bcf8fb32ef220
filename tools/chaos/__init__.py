"""bin/chaos. docs/performance.md says what it breaks and what it demands."""
