"""Models fitted elsewhere: one reader per format, and `load`, which makes a Fit of any."""
