"""Remakes the pictures of screens in docs/images, from the real service with seeded matches."""
