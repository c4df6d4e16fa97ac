"""The pages of a solo campaign. They are loaded only when one is begun or opened."""
