"""Tests on the rows, under false-discovery control."""
