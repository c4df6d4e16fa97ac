"""What a combatant bears: conditions, features, pools and modifiers."""
