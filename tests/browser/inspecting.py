"""What every page must pass, whatever it is showing."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

FIRST_LOAD_BYTES = 150_000
_SIZES = """
    ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .map((entry) => [entry.name, entry.decodedBodySize])
"""


def inspect(page: Page) -> None:
    """At a phone's size and a television's: axe finds nothing, and nothing sticks out or moves."""
    own_size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for width, height in (360, 740), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        # Preloading fetches the stylesheets again, only for a rule that is off by default.
        found = page.evaluate(
            """async () => (await axe.run({ resultTypes: ["violations"], preload: false }))
                .violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])"""
        )
        assert found == [], f"at {width} px"
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("document.getAnimations().length") == 0
    page.set_viewport_size(own_size)


def bytes_loaded(page: Page) -> int:
    """Before any compression. An address that the page keeps asking for counts once."""
    return sum(dict(page.evaluate(_SIZES)).values())
