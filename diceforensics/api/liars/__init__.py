"""The functions behind `diceforensics.liars`."""
