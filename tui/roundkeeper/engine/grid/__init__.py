"""Hex geometry, terrain and path finding. Nothing here knows of a fight."""
