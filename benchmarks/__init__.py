"""Speed and memory, measured beside a peer solver. docs/performance.md gives the method."""
