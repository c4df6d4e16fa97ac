"""The players' page. Its server runs in a process of its own, so it can never hold up a key."""
