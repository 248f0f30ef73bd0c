"""Blinded studies: their store, web app and statistics."""
