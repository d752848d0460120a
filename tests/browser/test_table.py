import json

from playwright.sync_api import expect

from tests.browser.finding import INLAND, PHONE, SMALL_PHONE, button, call, log, saying, square
from tests.browser.service import NO_BOARD

# Notes the die's caption at the first moment that a square is offered.
WATCH_THE_DIE = """
    new MutationObserver(() => {
        if (!document.querySelector(".offered")) return;
        window.dieWhenOffered ??= document.querySelector("#throws figcaption").textContent;
    }).observe(document.body, { subtree: true, attributes: true })
"""
# Notes the pitch of each note played.
LISTEN = """() => {
    window.notes = [];
    const setValue = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (hertz, at) {
        window.notes.push(hertz);
        return setValue.call(this, hertz, at);
    };
}"""


def test_a_turn_on_screens_is_played_by_tapping(service, visit):
    table = visit("/", **SMALL_PHONE)
    table.get_by_role("radio", name="On screens").tap()
    button(table, "Start Treasure Hunt").scroll_into_view_if_needed()
    assert table.evaluate("scrollY") > 0
    button(table, "Start Treasure Hunt").tap()
    expect(button(table, "Roll")).to_be_visible()
    assert table.evaluate("scrollY") == 0
    seat = service.view["turn"]
    face, inland = INLAND[service.view["homes"][seat]]
    service.hands("next_roll", face=face)
    table.evaluate(WATCH_THE_DIE)

    button(table, "Roll").tap()
    expect(square(table, inland)).to_have_accessible_name(saying(f"Move to {inland}"))
    assert table.evaluate("dieWhenOffered") == {"N": "North", "S": "South"}[face]
    square(table, inland).tap()
    expect(square(table, inland)).to_have_accessible_name(saying(f"Dig at {inland}"))
    square(table, inland).tap()
    expect(square(table, inland)).to_have_accessible_name(saying("lid open"))
    button(table, "End turn").tap()

    expect(call(table)).to_contain_text(["Blue", "Red"][seat])
    assert service.view["pawns"][seat] == inland


@NO_BOARD
def test_a_name_with_markup_stays_text_through_a_match_started_by_keyboard(visit):
    name = "<img src=x>海"
    table = visit("/")
    table.get_by_label("Name of player 1").fill(name)
    table.get_by_label("Name of player 2").fill("<i>أزرق</i>")
    table.keyboard.press("Enter")

    button(table, "Roll").press("Enter")

    expect(table.locator("button:focus")).to_contain_text("Stay on")
    expect(table.get_by_role("region", name="Players")).to_contain_text(name)
    expect(log(table)).to_contain_text("<i")
    expect(table.locator("#match img, #match i")).to_have_count(0)


@NO_BOARD
def test_tab_still_reaches_the_log_after_it_has_grown_under_the_keyboard(service, visit):
    service.start_match("screens")
    table = visit("/")
    expect(button(table, "Roll")).to_be_visible()
    log(table).focus()

    service.act({"type": "roll"})

    expect(log(table)).to_contain_text("rolls")
    expect(log(table)).to_have_attribute("tabindex", "0")


@NO_BOARD
def test_with_no_board_the_die_still_tumbles_and_the_host_can_abandon(service, visit):
    service.start_match("screens")
    table = visit("/", reduced_motion="no-preference", **PHONE)
    table.clock.install(time=0)
    table.clock.pause_at(3600)
    button(table, "Roll").press("Enter")
    die = table.get_by_role("figure", name="The die")
    expect(die).to_contain_text("Rolling…")
    expect(table.locator(".offered")).to_have_count(0)
    table.clock.resume()
    expect(table.locator(".offered").first).to_be_visible()
    table.emulate_media(reduced_motion="reduce")
    assert table.evaluate("document.getAnimations().length") == 0

    button(table, "Abandon").click()
    button(table, "Keep playing").click()
    assert not service.match["over"]
    button(table, "Abandon").click()
    button(table, "Abandon it").click()
    expect(button(table, "Start Treasure Hunt")).to_be_visible()


def test_ok_on_the_board_makes_a_host_and_the_buzzer_is_heard_once_asked_for(service, visit):
    table = visit(service.url_from_afar)
    table.evaluate(LISTEN)
    button(table, "Sound").press("Enter")
    table.evaluate("notes.length = 0")

    button(table, "Be host").press("Enter")
    button(table, "Ask the board").press("Enter")
    expect(table.get_by_role("dialog")).to_contain_text("press OK on the board")
    tune = service.ask("GET", "/api/state")["tune"]["notes"]
    # The board heeds no OK in the first second, which might have been meant for a game.
    service.hands("press", button="next", ms=1100)
    service.hands("press", button="ok")

    expect(button(table, "Start Treasure Hunt")).to_be_visible()
    pitches = [hertz for hertz, _ in tune if hertz]
    assert pitches
    assert table.evaluate("notes")[: len(pitches)] == pitches

    button(table, "Invite").press("Enter")
    button(table, "Unpair every host").press("Enter")
    button(table, "Unpair them").press("Enter")
    expect(button(table, "Be host")).to_be_visible()


@NO_BOARD
def test_the_table_shows_clocks_faults_bots_and_secret_games_as_the_state_has_them(service, visit):
    service.start_match("screens")
    state = service.ask("GET", "/api/state")
    match, invitation = state["match"], service.ask("GET", "/api/invitation")
    due = match["players"][match["to_act"][0]]
    table = visit("about:blank")
    table.route("**/api/invitation", lambda r: r.fulfill(json=invitation | {"reachable": True}))
    table.route("**/api/events", lambda route: route.fulfill(body=event(state)))
    banner = table.get_by_role("region", name="Invitation")

    fault = {"code": "flaky_reed", "text": "The sensor on C4 flickers.", "squares": ["C4"]}
    state["board"]["faults"] = state["prompts"] = [fault]
    state["hint"] = f"{due['name']}: press Roll."
    match |= {"seconds_left": 65, "play": "board"}
    table.goto("/")
    expect(table.get_by_role("timer")).to_have_text("1:05")
    expect(call(table)).to_contain_text("s turnPress Roll.The sensor on C4 flickers.")
    expect(button(table, "Roll")).to_be_visible()
    expect(banner).to_be_hidden()

    due["bot"] = True
    table.reload()
    expect(call(table)).to_contain_text("Press Roll.")
    expect(button(table, "Roll")).to_be_hidden()

    due["bot"], match["has_secrets"] = False, True
    table.reload()
    expect(banner).to_contain_text("turn mobile data off")
    button(table, "Hide").press("Enter")
    expect(banner).to_be_hidden()


def event(state):
    return f"event: state\ndata: {json.dumps(state)}\n\n"


def test_the_host_takes_back_a_dig_that_was_a_mistake(service, visit):
    service.start_match("screens")
    service.act({"type": "roll"})
    while not (inland := [at for at in service.view["reach"] if at not in service.view["homes"]]):
        service.act({"type": "move", "to": service.view["reach"][0]})
        service.act({"type": "end_turn"})
        service.act({"type": "roll"})
    service.act({"type": "move", "to": inland[0]})
    service.act({"type": "dig"})
    table = visit("/")
    expect(button(table, "Undo")).to_be_disabled()

    button(table, "That was a mistake").click()
    expect(table.get_by_role("dialog")).to_contain_text(f"digs at {inland[0]}")
    button(table, "Take it back").click()

    expect(log(table)).to_contain_text("That was a mistake, and is taken back")
    assert service.view["dug"] == {}


def test_the_next_player_is_not_named_until_the_lid_is_back(service, visit):
    service.start_match("board", "gem-hunter")
    table = visit("/")
    expect(call(table)).to_contain_text("enter the tomb")
    first, second = ("Red", "Blue")[:: 1 if service.match["to_act"] == [0] else -1]

    service.hands("lift_lid", square="C3")
    expect(call(table)).to_contain_text("Put the lid back on C3")
    expect(call(table)).to_contain_text(first)

    service.hands("shut_lid", square="C3")
    expect(call(table)).to_contain_text(second)
