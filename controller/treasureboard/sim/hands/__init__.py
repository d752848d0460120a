"""Simulated hands. They move things in the world, and know nothing of the referee."""
