"""Numerics that models and evidence share."""
