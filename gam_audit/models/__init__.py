"""Fit or load a model. Each family's last act is to yield components."""
