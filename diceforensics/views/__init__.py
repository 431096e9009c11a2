"""Results as words, tables and figures, for the terminal, PDF, HTML and notebooks."""
