"""What COMP/CON's packs and exports define, as weapons, actions and features. It reads no file."""
