"""What everything rests on: errors, names, limits on input, typed loading and dice."""
