"""Tests of fairness, sizes of bias and power. Nothing here prints, reads or draws."""
