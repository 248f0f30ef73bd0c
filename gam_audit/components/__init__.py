"""The vocabulary that every stage after the models shares."""
