"""People playing Buried Treasure."""
