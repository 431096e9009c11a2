"""Joins the tests into one result with one verdict, and counts games until detection."""
