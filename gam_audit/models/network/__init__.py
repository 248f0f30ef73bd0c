"""Bayesian and Markov networks: learned from a table, or read from a file."""
