"""Rolls, attacks, harm, and who has won."""
