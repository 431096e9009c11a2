"""Catan: players, and the cards that their numbers collect."""
