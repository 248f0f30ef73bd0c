"""The kinds of chart, and the geometry that they share."""
