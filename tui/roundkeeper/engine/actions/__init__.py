"""An action from the asking to the end: its choices, its price and its steps."""
