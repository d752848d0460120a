"""How a choice that waits for OK is shown: in words, on the lights, and by its sound.

Lights and sound alone tell apart all the choices of a turn, so that nobody needs a screen.
"""

from treasureboard.board.cues import Colour, Light, Lights, Pattern, Tune
from treasureboard.board.prompts import FINISH_TURN, GOLD, WHITE
from treasureboard.board.seats import colour_of
from treasureboard.board.squares import Square
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.by_hand.buttons import REMIND_AFTER
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.actions import (
    Build,
    MoveTo,
    Return,
    Search,
    Spend,
    Summon,
    TakeToken,
    Unlock,
)
from treasureboard_games.gold_bug.at_table import buttons, cues, lessons, questions, walking
from treasureboard_games.gold_bug.at_table.gesture import Advice, Gesture
from treasureboard_games.gold_bug.state import Choice, Mystery, SummonForClue
from treasureboard_games.gold_bug.tiles import names_of
from treasureboard_games.gold_bug.town import TOWN_SQUARE, Place, squares_of, title

tr = translator(__name__)

_HOW = tr("OK takes that, Next and Back change it, and Roll drops it.")


def advise(choice: Choice, gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, seat = situation.state, situation.state.chooser
    who, names = situation.players[seat].name, names_of(situation.players)
    if buttons.is_secret(choice, mystery):
        text = tr("{name} is choosing in secret, and their phone shows what.", name=who)
        whisper = sentences(questions.in_secret(choice, names), _HOW)
        prompt = FINISH_TURN(sentences(text, _HOW.aloud("")), seat=seat)
        return Advice(prompt, whispers={seat: whisper}, lesson=lessons.CHOOSING)
    if isinstance(choice, MoveTo) and walking.is_searcher_unknown(gesture, mystery):
        text = tr(
            "{name}: press OK to move to {place}, or Roll if the search of the Square is yours.",
            name=who,
            place=title(choice.to),
        )
        return Advice(FINISH_TURN(text, seat=seat))
    question = questions.in_public(choice, mystery, names)
    text = sentences(tr("{name}: {question}", name=who, question=question), _HOW)
    carry = gesture.hunters.last_carry if seat in gesture.hunters.carried else None
    if carry and situation.readings.now - carry.landed_at >= REMIND_AFTER:
        reminder = tr("{name}, press OK, or put your Hunter back.", name=who)
        return Advice(FINISH_TURN(text.aloud(reminder), seat=seat))
    aloud = tr("{question:cap} Press OK.", question=question)
    lesson = lessons.of_a_choice(choice, mystery, is_by_hand=carry is not None)
    return Advice(hint=text.aloud(aloud), lesson=lesson)


def sound(choice: Choice | None) -> Tune:
    match choice:
        case TakeToken():
            return cues.TAKING
        case Spend():
            return cues.SPENDING
        case Summon() | SummonForClue():
            return cues.SUMMONING
    return cues.CLICK


def lights(choice: Choice | None, mystery: Mystery) -> Lights:
    """A place flashes in the colour of the Hunter that it concerns, and a token's in gold."""
    own = colour_of(mystery.seat)
    match choice:
        case Build(site):
            return dict.fromkeys(site, Light(own, Pattern.FLASH))
        case MoveTo(to):
            return _lit(mystery, to, own)
        case Return():
            return _lit(mystery, "square", own)
        case Search() | Unlock():
            return _lit(mystery, mystery.here if choice == Search() else mystery.lock, own)
        case TakeToken(rival):
            return {**_rival(mystery, rival), **_lit(mystery, mystery.here, GOLD)}
        case Spend():
            return _of_a_token(choice, mystery)
        case Summon(rival) | SummonForClue(rival):
            asked = {TOWN_SQUARE.squares[0]: Light(WHITE, Pattern.FLASH)}
            if isinstance(choice, Summon):
                asked = _lit(mystery, choice.token, GOLD)
            return {**_lit(mystery, "square", colour_of(rival)), **asked}
    return {}


def _of_a_token(use: Spend, mystery: Mystery) -> Lights:
    own, token = colour_of(mystery.seat), _lit(mystery, use.token, GOLD, Pattern.BLINK)
    aims = {**_rival(mystery, use.rival), **_lit(mystery, use.place, own)}
    if use.token == "taxi_rank":
        aims = {**_lit(mystery, use.place, own, Pattern.BLINK), **_lit(mystery, use.then, own)}
    elif use.then and use.place:
        aims |= _lit(mystery, use.then, colour_of(mystery.hunters.index(use.place)))
    # Where the token is aimed at its own building, one square of that stays gold.
    first = next(iter(token))
    return {**token, **aims, first: token[first]}


def _rival(mystery: Mystery, rival: Seat | None) -> Lights:
    return {} if rival is None else _lit(mystery, mystery.hunters[rival], colour_of(rival))


def _lit(
    mystery: Mystery, place: Place | None, colour: Colour, pattern: Pattern = Pattern.FLASH
) -> dict[Square, Light]:
    return dict.fromkeys(squares_of(mystery.town, place) if place else (), Light(colour, pattern))
