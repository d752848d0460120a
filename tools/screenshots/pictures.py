"""What each picture shows. A function's name is its file's, with hyphens."""

from collections.abc import Callable

from PIL.Image import Image
from playwright.sync_api import Page, expect

from tests.browser.boards import WEEKEND
from tests.browser.finding import button, named
from tests.browser.proxy import Proxy
from tools.screenshots.camera import Camera, shot, side_by_side
from tools.screenshots.history import Play, Position, history
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.board.squares import squares

PICTURES: dict[str, Callable[[Camera], Image]] = {}

_THREE = COLOUR_NAMES[:3]
_FAMILY = (
    Play("treasure-hunt", ("Ben", "Cléo")),
    Play("gem-hunter", ("Cléo", "Ann", "Grandad")),
    Play("treasure-hunt", ("Ann", "Ben", "Cléo", "Grandad")),
    Play("treasure-hunt", ("Cléo", "Ann")),
    Play(
        "buried-treasure", ("Ann", "Cléo", "Grandad"), lambda at: at.step > 6, then_put_aside=True
    ),
)


def picture(take: Callable[[Camera], Image]) -> Callable[[Camera], Image]:
    PICTURES[take.__name__.replace("_", "-")] = take
    return take


def _mid_hunt(at: Position) -> bool:
    return at.step > 70 and at.offers.count("move") > 3 and any(at.view["carrying"])


def _due(camera: Camera) -> int:
    return int(camera.service.match["to_act"][0])


@picture
def chooser(camera: Camera) -> Image:
    camera.serve()
    return shot(camera.screen())


@picture
def invitation(camera: Camera) -> Image:
    service = camera.serve()
    service.start_match("screens", players=4)
    camera.phone(0)
    # The service listens on loopback alone, so without a proxy it warns that no phone can reach it.
    proxy = camera.enter_context(Proxy(service))
    camera.callback(proxy.shutdown)
    page = camera.screen(f"{proxy.url}/")
    button(page, "Be host").click()
    page.locator("#host-code input").fill(service.host_code)
    button(page, "Use the code").click()
    return shot(page)


@picture
def table(camera: Camera) -> Image:
    camera.serve(history=history(Play("treasure-hunt", until=_mid_hunt)))
    return shot(camera.table(1600, 900))


@picture
def phones(camera: Camera) -> Image:
    camera.serve(history=history(Play("treasure-hunt", until=_mid_hunt)))
    choosing = shot(camera.phone())
    moving = shot(phone := camera.phone(due := _due(camera)))
    button(phone, "Add a player on this device").click()
    named(phone, f"Seat {(due + 1) % 4 + 1}, free").click()
    return side_by_side(choosing, moving, shot(phone))


@picture
def replay(camera: Camera) -> Image:
    camera.serve(history=history(Play("treasure-hunt")))
    page = camera.screen("/history?match=1", height=820)
    expect(page.locator("#position")).to_contain_text("Step")
    page.locator("#step").fill("60")
    page.locator("#step").blur()
    return shot(page)


@picture
def aside(camera: Camera) -> Image:
    camera.serve(history=history(*_FAMILY))
    page = camera.screen(height=800)
    page.locator("#chooser input[type=text]").first.click()
    return shot(page)


@picture
def person(camera: Camera) -> Image:
    camera.serve(history=history(*_FAMILY))
    return shot(camera.screen("/people?name=Cléo", height=970))


@picture
def buried_treasure(camera: Camera) -> Image:
    play = Play("buried-treasure", _THREE, lambda at: len(at.view["digs"]) == 5)
    camera.serve(history=history(play))
    phone = camera.phone(_due(camera), height=900)
    return side_by_side(shot(camera.table(1440, 900)), shot(phone))


@picture
def busted(camera: Camera) -> Image:
    def is_lively(at: Position) -> bool:
        return at.view["round"] >= 3 and "collect" in at.offers

    camera.serve(history=history(Play("busted", COLOUR_NAMES[:5], is_lively)))
    return shot(camera.table())


@picture
def crack_on_the_treasure(camera: Camera) -> Image:
    def is_sinking(at: Position) -> bool:
        return bool(at.view["sunken"]) and "sail" in at.offers

    camera.serve(history=history(Play("crack-on-the-treasure", _THREE, is_sinking)))
    return shot(camera.table())


@picture
def gem_hunter(camera: Camera) -> Image:
    def has_woken_a_mummy(at: Position) -> bool:
        return sum(at.view["gems"]) > 8 and (at.view["turned"] or {}).get("tile") == "mummy"

    camera.serve(history=history(Play("gem-hunter", until=has_woken_a_mummy)))
    return shot(camera.table())


def _choosing_in_town(at: Position) -> bool:
    return at.step > 70 and "search" in at.offers and "take" in at.offers


@picture
def gold_bug(camera: Camera) -> Image:
    camera.serve(history=history(Play("gold-bug", until=_choosing_in_town)))
    return shot(camera.table(1440, 810))


@picture
def gold_bug_phones(camera: Camera) -> Image:
    building = Play("gold-bug", until=lambda at: at.step > 12 and "place" in at.offers)
    service = camera.serve(history=history(building))
    placing = shot(camera.phone(_due(camera)))
    service.start_over_with(history(Play("gold-bug", until=_choosing_in_town)))
    choosing = shot(phone := camera.phone(_due(camera)))
    named(phone, "Search the").click()
    return side_by_side(placing, choosing, shot(phone))


def _after_a_roll(camera: Camera, width: int, height: int) -> Image:
    page = camera.screen("/workbench", width, height)
    camera.service.hands("next_roll", face="1")
    button(page, "Press Roll").click()
    expect(page.locator("#log")).to_contain_text("rolls")
    return shot(page)


@picture
def workbench(camera: Camera) -> Image:
    service = camera.serve("--sim")
    service.start_match("board", players=4)
    service.hands("shake", side=6, coins=["B1", "B3", "B5", "C2", "D5", "E2", "E4"])
    return _after_a_roll(camera, 1600, 900)


@picture
def weekend_workbench(camera: Camera) -> Image:
    camera.serve("--sim", WEEKEND).start_match("board")
    return _after_a_roll(camera, 1280, 832)


def _lift_each_lid(camera: Camera, page: Page, side: int, stop_at: str) -> None:
    """Do as the doctor asks, from the buttons on."""
    asked = page.locator("#instruction")
    for name in "Roll", "OK", "Next", "Back":
        expect(asked).to_contain_text(f"Press {name}")
        camera.service.hands("press", button=name.lower())
    for square in squares(side):
        expect(asked).to_contain_text(f"Lift the lid on {square}")
        if square == stop_at:
            return
        camera.service.hands("lift_lid", square=square, ms=200)
        camera.service.hands("shut_lid", square=square, ms=0)


@picture
def doctor(camera: Camera) -> Image:
    camera.serve("--sim", "[board]\nmodules = 1\n")
    page = camera.screen("/doctor", height=660)
    button(page, "Test every part").click()
    button(page, "OK").click()
    _lift_each_lid(camera, page, 5, stop_at="C3")
    return shot(page)


@picture
def learning(camera: Camera) -> Image:
    camera.serve("--sim", WEEKEND).hands("fault", name="scramble_wires")
    page = camera.screen("/doctor")
    button(page, "Learn the wiring").click()
    button(page, "Yes").click()
    _lift_each_lid(camera, page, 7, stop_at="C4")
    return shot(page)
