"""What stands in for an exact p-value that would cost too much."""
