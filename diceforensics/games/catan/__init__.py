"""Catan: boards, players, the cards that their numbers collect, and what loaded dice change."""
