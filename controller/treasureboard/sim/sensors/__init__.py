"""What the world does to the sensors: fields with noise, contacts with bounce, and faults."""
