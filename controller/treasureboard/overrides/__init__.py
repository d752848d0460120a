"""The settings that were changed on the settings page, which lie over those of the file."""
