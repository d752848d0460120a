"""Playing any game by tapping, and looking back over it."""

from collections.abc import Callable

from playwright.sync_api import Locator, Page, expect

from tests.browser.finding import saying, square


def play(target: Locator) -> None:
    """Tap something that makes a move, and wait until the referee has it."""
    with target.page.expect_response("**/api/actions") as answer:
        target.tap()
    assert answer.value.ok


def offer(page: Page, name: str, words: str) -> Locator:
    """A square, once it says these words."""
    expect(square(page, name)).to_have_accessible_name(saying(words))
    return square(page, name)


def open_replay(visit: Callable[..., Page], match_id: str) -> Page:
    page = visit(f"/history?match={match_id}")
    expect(page.locator("#position")).to_contain_text("Step")
    page.locator("#step").fill("2")
    expect(page.locator("#position")).to_contain_text("Step 2 ")
    return page
