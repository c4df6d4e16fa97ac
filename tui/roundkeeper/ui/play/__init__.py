"""A fight in play: what is selected, what is half chosen, and the way to the session."""
