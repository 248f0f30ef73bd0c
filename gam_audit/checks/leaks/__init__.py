"""Columns that give the outcome away: whole, in part, or between them."""
