"""The local page of `serve`. Its routes are private to the page, and may change with it."""
