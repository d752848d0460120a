"""People setting the town out again, for a match that was put aside."""

from treasureboard.board.tiles import READER
from treasureboard.sim.people import NOTICING, Script, SeenPrompt, Under
from treasureboard_games.gold_bug.players import walking
from treasureboard_games.gold_bug.players.founding import Founders
from treasureboard_games.gold_bug.players.pieces import Where
from treasureboard_games.gold_bug.players.tidying import misplaced
from treasureboard_games.gold_bug.town import BUILDINGS, SIDE, Place, title

_PLACES: tuple[Place, ...] = ("square", *BUILDINGS)


class Restorers(Founders):
    _has_mixed = False

    def set_out_as_prompted(self, prompt: SeenPrompt) -> Script:
        pieces, text = self.pieces, prompt.text
        named = next((place for place in _PLACES if title(place) in text), None)
        if text.startswith("Without looking"):
            yield from self._begin_a_deal()
        elif prompt.code == "use_reader":
            tile = self.rng.choice(pieces.numbers("box") or pieces.numbers("hand"))
            yield from pieces.tiles.move(tile, pieces.room(READER))
        elif prompt.code == "pass_tiles":
            home: Where = (
                (Under(named) if named else "hand") if prompt.seat is None else prompt.seat
            )
            yield from pieces.tiles.move(pieces.numbers(READER)[0], pieces.room(home))
        elif not self._has_mixed and misplaced(pieces, self.layout()):
            yield from self.tap("back")
        elif prompt.code == "cannot_build":
            yield from self.hands.shake(SIDE, 0)
        elif prompt.code == "set_out" and named:
            for other in set(map(self.hands.world.building_on, prompt.squares)) - {None}:
                yield from pieces.buildings.put_away(str(other))
            yield from pieces.stand(named, prompt.squares)
        else:
            if "Hunter" in text:
                yield from walking.stand_the_hunters(pieces, self.view)
            yield from self.tap("ok")

    def _begin_a_deal(self) -> Script:
        self.mix_the_tiles()
        self._has_mixed = True
        yield NOTICING
        yield from self.tap("ok")
