"""What follows the referee's public events, and tells the world outside of them."""
