"""What answers an event: triggers that fire, and windows that offer."""
