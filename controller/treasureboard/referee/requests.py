"""What can be asked of the referee, and granting it. Whether the asker may is settled before."""

from typing import Any, Literal, get_args

from msgspec import Struct, ValidationError, convert
from msgspec.structs import astuple, replace

from treasureboard.board.calibration import Calibration, Wiring
from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import Player
from treasureboard.board.squares import Square, capitalise_squares, squares
from treasureboard.board.text import sentences, text_of, translator
from treasureboard.games.moves import Act
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.games.tuples import with_seat
from treasureboard.games.words import listed
from treasureboard.match import entries
from treasureboard.match.entries import MatchSetup, Play
from treasureboard.match.match import Match
from treasureboard.match.names import distinct_name, tidy_name
from treasureboard.match.refusals import (
    ConflictError,
    IllegalError,
    MalformedError,
    NotFoundError,
    no_match,
)
from treasureboard.referee.match_setup import checked_setup
from treasureboard.referee.pairing import Pairing
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)


class _Request(Struct, frozen=True, tag_field="request"):
    """The flight recorder stores these, so their tags and field names must not change."""


class StartMatch(_Request, frozen=True, tag="start"):
    game: str
    play: Play
    players: tuple[Player, ...]
    options: dict[str, Any]


class PlayAction(_Request, frozen=True, tag="action"):
    match_id: str
    """The match for which the asker's right to the seat was checked."""
    step: int
    seat: Seat | None
    """None for whichever is due."""
    action: Any


class UndoMove(_Request, frozen=True, tag="undo"):
    step: int | None = None
    mistake: bool = False


class PauseMatch(_Request, frozen=True, tag="pause"):
    paused: bool


class LeaveBoard(_Request, frozen=True, tag="leave_board"):
    pass


class ReturnToBoard(_Request, frozen=True, tag="return_to_board"):
    pass


class AbandonMatch(_Request, frozen=True, tag="abandon"):
    pass


class TakeSeat(_Request, frozen=True, tag="take_seat"):
    match_id: str
    seat: Seat
    token_hash: str
    name: str | None = None


class FreeSeat(_Request, frozen=True, tag="free_seat"):
    seat: Seat


class HandOver(_Request, frozen=True, tag="hand_over"):
    match_id: str
    seat: Seat
    bot: bool


class PutMatchAside(_Request, frozen=True, tag="put_aside"):
    pass


class TakeUpMatch(_Request, frozen=True, tag="take_up"):
    match_id: str


class DeleteMatch(_Request, frozen=True, tag="delete_match"):
    match_id: str


class RenamePerson(_Request, frozen=True, tag="rename"):
    old: str
    new: str
    may_merge: bool = False


class TellTheTime(_Request, frozen=True, tag="tell_the_time"):
    seconds: float
    """Since 1970, by a browser's clock."""


class SetAside(_Request, frozen=True, tag="set_aside"):
    square: Square
    sensor: Literal["reed", "hall"]
    aside: bool = True


class UseAllSensors(_Request, frozen=True, tag="use_all_sensors"):
    pass


class SpendTray(_Request, frozen=True, tag="spend_tray"):
    """Someone has been shown where the coins lie."""


class Calibrate(_Request, frozen=True, tag="calibrate"):
    calibration: Calibration


class StoreWiring(_Request, frozen=True, tag="store_wiring"):
    wiring: Wiring


class LendBoard(_Request, frozen=True, tag="lend_board"):
    """The doctor has taken the lights and the buttons, or has given them back."""

    notice: str | None
    """What the screens say meanwhile. None once the board is back."""


class BuryAgain(_Request, frozen=True, tag="bury_again"):
    """Where the referee has buried the coins and nobody has rolled yet, draw their squares anew."""

    side: int


class PairDevice(_Request, frozen=True, tag="pair"):
    token_hash: str
    knew_the_code: bool


class UnpairDevices(_Request, frozen=True, tag="unpair"):
    pass


Request = (
    StartMatch
    | PlayAction
    | UndoMove
    | PauseMatch
    | LeaveBoard
    | ReturnToBoard
    | AbandonMatch
    | TakeSeat
    | FreeSeat
    | HandOver
    | PutMatchAside
    | TakeUpMatch
    | DeleteMatch
    | RenamePerson
    | TellTheTime
    | SetAside
    | UseAllSensors
    | SpendTray
    | Calibrate
    | StoreWiring
    | LendBoard
    | BuryAgain
    | PairDevice
    | UnpairDevices
)


class RequestHandler:
    def __init__(self, store: MatchStore, pairing: Pairing, board: BoardDescription | None) -> None:
        self._store = store
        self._board = board
        self._pairing = pairing
        self.lent_notice: str | None = None
        self.moves_wait = False

    def grant(self, request: Request, now: float) -> None:
        """Carry out a request, or raise RefusedError."""
        match request:
            case SetAside():
                self._set_aside(request)
            case UseAllSensors():
                none = frozenset[Square]()
                self._save(reeds_aside=none, halls_aside=none, unnamed_halls_aside=none)
            case SpendTray():
                self._save_between_matches(tray_is_spent=True)
            case Calibrate(calibration):
                self._save_between_matches(calibration=calibration)
            case StoreWiring(wiring):
                self._save_between_matches(wiring=wiring)
            case LendBoard(notice):
                self.lent_notice = notice
            case PairDevice():
                self._pair(request, now)
            case UnpairDevices():
                self._pairing.unpair_all()
            case _:
                self._grant_for_the_history(request)

    def _grant_for_the_history(self, request: Request) -> None:
        match request:
            case StartMatch():
                self._start(request)
            case PutMatchAside():
                self._running()
                self._store.put_aside()
            case TakeUpMatch(match_id):
                self._check_none_is_running()
                self._store.take_up(match_id, self._taking_up)
            case DeleteMatch(match_id):
                if (running := self._store.running) and running.id == match_id:
                    self._check_none_is_running()
                self._store.delete(match_id)
            case RenamePerson(old, new, may_merge):
                self._store.rename(old, distinct_name(new, ()), may_merge=may_merge)
            case TellTheTime(seconds):
                self._store.set_the_date(seconds)
            case _:
                self._grant_for_the_match(request)

    def _grant_for_the_match(self, request: Request) -> None:
        match request:
            case PlayAction():
                self._play(request)
            case UndoMove():
                self._undo(request)
            case PauseMatch(paused):
                self._enter_if(self._running().paused != paused, entries.Pause(paused))
            case LeaveBoard():
                self._enter_if(self._running().play == "board", entries.ToScreens())
            case ReturnToBoard():
                self._return_to_board()
            case AbandonMatch():
                self._enter_if(bool(self._running()), entries.Abandoned())
            case BuryAgain(side):
                self._bury_again(side)
            case TakeSeat():
                self._seat(request)
            case HandOver():
                self._hand_over(request)
            case FreeSeat(seat):
                is_taken = self._running(seat=seat).token_hashes[seat] is not None
                self._enter_if(is_taken, entries.Freed(seat))

    def _running(self, match_id: str | None = None, seat: Seat | None = None) -> Match:
        match = self._store.running
        if match is None:
            raise no_match()
        if match_id not in (None, match.id):
            raise ConflictError("stale", tr("Another match has started. Fetch the state again."))
        if seat is not None and not 0 <= seat < len(match.players):
            last = len(match.players) - 1
            raise NotFoundError("no_such_seat", f"There is no seat {seat}. Choose 0 to {last}.")
        return match

    def _enter_if(self, changes_anything: bool, entry: entries.Entry) -> None:
        if changes_anything:
            self._store.enter(entry)

    def _start(self, request: StartMatch) -> None:
        setup = checked_setup(MatchSetup(*astuple(request)), self._store.games, self._board)
        self._check_none_is_running()
        self._store.start(setup)

    def _check_none_is_running(self) -> None:
        if self._store.running:
            raise ConflictError(
                "match_running",
                tr("A match is running. Finish it, put it aside or abandon it first."),
            )

    def _taking_up(self, match: Match) -> entries.Batch:
        """The board may have been unplugged or rebuilt since the match was put aside."""
        board = self._board
        if match.play == "board" and (board is None or match.why_not_on(board, match.players)):
            return entries.TakenUp(), entries.ToScreens()
        return (entries.TakenUp(),)

    def _hand_over(self, request: HandOver) -> None:
        match, seat = self._running(request.match_id, request.seat), request.seat
        player = match.players[seat]
        players = with_seat(match.players, seat, Player(player.name, request.bot))
        is_board_asked = request.bot and match.play == "board"
        if is_board_asked and self._board and match.why_not_on(self._board, players):
            raise ConflictError(
                "not_on_this_board",
                tr(
                    "A bot cannot play {game} on the board. "
                    "The host can go on with the match on screens, where it can.",
                    game=match.game.name,
                ),
            )
        self._enter_if(player.bot != request.bot, entries.HandedOver(seat, request.bot))

    def _play(self, request: PlayAction) -> None:
        match = self._running(request.match_id, request.seat)
        action = _read_action(match, request.action)
        seat = request.seat if request.seat is not None else next(iter(match.to_act), None)
        asked_at = match.step if seat is None else match.asked_at[seat]
        if not asked_at <= request.step <= match.step:
            raise _stale(match)
        if match.paused:
            raise ConflictError("paused", tr("The match is paused. Ask the host to resume it."))
        if seat is None or not match.to_act or self.moves_wait:
            raise IllegalError("setting_up", tr("The board is not set up yet. Follow its prompt."))
        if seat not in match.to_act:
            due = listed(match.players[other].name for other in match.to_act)
            raise IllegalError("out_of_turn", tr("It is not your turn. Wait for {due}.", due=due))
        if seat in match.away:
            name = match.players[seat].name
            raise ConflictError(
                "away", tr("A bot is playing for {name}. Take the seat back first.", name=name)
            )
        try:
            self._store.enter(Act(seat, action))
        except AgainstTheRulesError as rule:
            raise IllegalError("against_the_rules", text_of(rule)) from None

    def _undo(self, request: UndoMove) -> None:
        match = self._running()
        if request.step not in (None, match.step):
            raise _stale(match)
        if match.last_mistake is None:
            raise ConflictError("cannot_undo", tr("There is nothing to take back. Play on."))
        if not (request.mistake or match.can_undo):
            raise ConflictError(
                "cannot_undo",
                tr(
                    "Undo stops at what has been rolled or revealed. If the referee got it wrong,"
                    ' say "That was a mistake": press Mistake.'
                ).aloud(tr("It is too late to take that back. For a mistake, hold Back and OK.")),
            )
        self._store.enter(entries.Mistake() if request.mistake else entries.Undo())

    def _return_to_board(self) -> None:
        match = self._running()
        if match.play == "board":
            return
        if self._board is None:
            raise ConflictError(
                "no_board", sentences(tr("This service has no board."), tr("Play on, on screens."))
            )
        if objection := match.why_not_back_on(self._board):
            raise ConflictError(
                "not_on_this_board", sentences(objection, tr("Play on, on screens."))
            )
        self._store.enter(entries.ToBoard())

    def _bury_again(self, side: int) -> None:
        match = self._running()
        at_table = match.game.at_table
        if not match.to_act or (burial := at_table.burial(match.state, side)) is None:
            raise ConflictError("cannot_bury", tr("These coins stay where they are. Play on."))
        self._store.enter(at_table.buried(match.state, self._store.draw(burial)))

    def _seat(self, request: TakeSeat) -> None:
        match, seat = self._running(request.match_id, request.seat), request.seat
        name = None if request.name is None else tidy_name(request.name)
        # Pages count seats from 1 and the API from 0, so a refusal goes by the name.
        holder = match.players[seat]
        if holder.bot:
            raise ConflictError(
                "seat_taken", tr("A bot plays {name}'s seat. Choose another.", name=holder.name)
            )
        if match.token_hashes[seat] is not None:
            raise ConflictError(
                "seat_taken",
                tr(
                    "{name} has taken that seat. Choose another, or ask the host to free it.",
                    name=holder.name,
                ),
            )
        self._store.enter(entries.Seated(seat, request.token_hash, name))

    def _pair(self, request: PairDevice, now: float) -> None:
        if request.knew_the_code:
            self._pairing.pair(request.token_hash)
        elif self._board is None:
            raise ConflictError(
                "no_board",
                tr("There is no board to press OK on. Give the code that `serve` printed."),
            )
        elif self.lent_notice:
            raise ConflictError(
                "doctor", tr("The doctor has the board's buttons. Stop it, or give the host code.")
            )
        else:
            self._pairing.wait(request.token_hash, now)

    def _set_aside(self, request: SetAside) -> None:
        square = request.square.upper()
        if square not in squares(self._board.side if self._board else 0):
            raise NotFoundError("no_such_square", f"The board has no sensor on {square}.")
        name = f"{request.sensor}s_aside"
        others: frozenset[Square] = getattr(self._store.board_state, name) - {square}
        self._save(**{name: others | {square} if request.aside else others})

    def _save_between_matches(self, **changes: object) -> None:
        self._check_none_is_running()
        self._save(**changes)

    def _save(self, **changes: object) -> None:
        self._store.save(replace(self._store.board_state, **changes))


def _read_action(match: Match, action: object) -> Any:
    action_type = match.game.rules.action_type
    try:
        return convert(capitalise_squares(action), action_type)
    except ValidationError as error:
        types = ", ".join(kind.__struct_config__.tag for kind in get_args(action_type))
        raise MalformedError(
            "bad_action",
            f"That is no action of {match.game.name}: {error}. Its types are {types}; "
            "post one of the state's `actions` as it stands.",
        ) from None


def _stale(match: Match) -> ConflictError:
    return ConflictError(
        "stale", tr("The match is now at step {step}. Fetch the state again.", step=match.step)
    )
