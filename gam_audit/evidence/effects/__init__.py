"""The tests behind an additive model's curves: one module per kind of pattern."""
