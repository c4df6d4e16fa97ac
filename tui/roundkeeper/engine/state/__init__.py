"""A fight as plain data: its state, the commands and questions, and its history."""
