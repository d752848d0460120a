"""People playing Gem Hunter."""
