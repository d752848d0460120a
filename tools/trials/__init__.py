"""Slow trials on a real Debian. docs/testing.md says what each shows."""
