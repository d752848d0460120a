"""Marks for a setting's annotation, which say how the settings page treats it.

A mark on a table holds for all its keys. A key with none takes effect at the next start.
"""

from msgspec import Meta

AT_ONCE = Meta(extra={"at_once": True})
"""`Service` must then hand a new value to whatever uses it."""
EVERYDAY = Meta(extra={"everyday": True})
"""It is at the top of the page, and not folded away."""
FILE_ONLY = Meta(extra={"file_only": True})
"""A wrong value could lock the owner out, or it names a file that the service would open."""
