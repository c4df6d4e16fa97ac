"""The GM's edits, and making combatants from what people write."""
