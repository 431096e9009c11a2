"""Liar's Dice: rules, odds, a game engine, bots and a solver."""
