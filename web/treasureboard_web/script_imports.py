"""Which scripts a page can come to load, so that it is sent the messages of those alone."""

import posixpath
import re
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r'(?:from |import\()"(\.[^"]+\.js)"')
_GAME_LOADER = "static/parts/games.js"
# These have messages, and it is a game's view that imports them.
_THROUGH_A_GAME = ("static/plain-game/view.js", "static/parts/actions.js", "static/parts/hints.js")


def scripts_of(page: str) -> set[str]:
    """Give their paths from the package's folder, as a catalogue has them."""
    found: set[str] = set()
    waiting = [f"static/pages/{page}.js"]
    while waiting:
        script = waiting.pop()
        if script not in found and (_PACKAGE / script).is_file():
            found.add(script)
            waiting += _THROUGH_A_GAME if script == _GAME_LOADER else ()
            for name in _IMPORT.findall((_PACKAGE / script).read_text("utf-8")):
                waiting.append(posixpath.normpath(f"{script}/../{name}"))
    return found
