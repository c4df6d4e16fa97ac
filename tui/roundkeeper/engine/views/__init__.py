"""A fight as people read it, and what a command would do to it."""
