"""Tokens on the map: where they stand, their routes, and who is near whom."""
