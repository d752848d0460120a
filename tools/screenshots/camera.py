"""The service and the devices that one picture is taken on."""

from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from tests.browser.finding import named
from tests.browser.service import Service

_SETTLING_MS = 2000
"""Longer than a throw takes."""
_GAP = 10


class Camera(ExitStack):
    service: Service

    def __init__(self, browser: Browser, folder: Path) -> None:
        super().__init__()
        self._browser = browser
        self._folder = folder

    def serve(self, backend: str = "--no-board", board: str = "", history: bytes = b"") -> Service:
        """`board` holds tables for the settings file, and `history` is a database."""
        if history:
            (data := self._folder / "data").mkdir()
            (data / "treasureboard.db").write_bytes(history)
        self.service = Service(self._folder, backend, board)
        self.callback(self.service.stop)
        self.service.start()
        return self.service

    def screen(self, path: str = "/", width: int = 1280, height: int = 720) -> Page:
        device = self._browser.new_context(
            base_url=self.service.url,
            viewport={"width": width, "height": height},
            reduced_motion="reduce",
        )
        page = self.enter_context(device).new_page()
        page.goto(path)
        return page

    def table(self, width: int = 1280, height: int = 720) -> Page:
        """The table screen in a match, without the invitation."""
        page = self.screen("/", width, height)
        page.locator("#dismiss").click()
        return page

    def phone(self, seat: int | None = None, height: int = 740) -> Page:
        """A phone that has scanned the invitation, and taken the seat if one is given."""
        page = self.screen(self.service.invitation, 360, height)
        if seat is not None:
            named(page, f"Seat {seat + 1}, free").click()
        return page


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(_SETTLING_MS)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def side_by_side(*shots: Image.Image) -> Image.Image:
    row = Image.new("RGB", (sum(it.width + _GAP for it in shots) - _GAP, shots[0].height))
    left = 0
    for each in shots:
        row.paste(each, (left, 0))
        left += each.width + _GAP
    return row
