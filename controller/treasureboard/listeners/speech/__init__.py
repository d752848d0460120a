"""The board's voice. docs/speech.md is its manual."""
