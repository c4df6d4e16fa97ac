"""Carries out the commands that move a fight on."""
