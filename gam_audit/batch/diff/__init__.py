"""The comparison of two audits."""
