"""What loaded dice are worth in particular games."""
