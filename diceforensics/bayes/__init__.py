"""Priors over biased dice, Bayes factors and posteriors, all in closed form."""
