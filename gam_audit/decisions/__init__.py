"""The verdicts that people give on findings: their file, and which finding each one fits."""
