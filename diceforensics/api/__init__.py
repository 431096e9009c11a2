"""The public functions: read, compute, hand back a result."""
