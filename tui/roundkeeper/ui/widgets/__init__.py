"""The panels of a screen. Each is given what to show, and sends a message when it is clicked."""
