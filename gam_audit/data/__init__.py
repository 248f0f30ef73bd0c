"""A file and its dictionary become a typed table."""
