"""Networks whose edge weights are functions of the context."""
