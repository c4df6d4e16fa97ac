"""A solo campaign: a party, its missions one after another, and the story that they make."""
