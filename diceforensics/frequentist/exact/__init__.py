"""Exact p-values for the counts of one die. docs/exact-test.md describes the methods."""
