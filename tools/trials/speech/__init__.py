"""How well a speech recogniser understands the board. docs/speech.md has the method."""
