"""Many audits, and the comparison of two."""
