"""Simulated people, who play each game by hand. They share no code with what watches them."""

from treasureboard.sim.people.buried_treasure.careful import Pirates
from treasureboard.sim.people.buried_treasure.clumsy import ClumsyPirates
from treasureboard.sim.people.busted import Curators
from treasureboard.sim.people.clumsy import Clumsy
from treasureboard.sim.people.company import Company
from treasureboard.sim.people.crack_on_the_treasure import Buccaneers
from treasureboard.sim.people.gem_hunter.careful import Raiders
from treasureboard.sim.people.gem_hunter.clumsy import ClumsyRaiders
from treasureboard.sim.people.gold_bug.careful import Sleuths
from treasureboard.sim.people.gold_bug.clumsy import ClumsySleuths
from treasureboard.sim.people.treasure_hunt.careful import Beachcombers
from treasureboard.sim.people.treasure_hunt.clumsy import ClumsyBeachcombers

COMPANIES: dict[str, type[Company[object]]] = {
    "treasure-hunt": Beachcombers,
    "gold-bug": Sleuths,
    "buried-treasure": Pirates,
    "gem-hunter": Raiders,
    "crack-on-the-treasure": Buccaneers,
    "busted": Curators,
}

CLUMSY_COMPANIES: dict[str, type[Clumsy[object]]] = {
    "treasure-hunt": ClumsyBeachcombers,
    "gold-bug": ClumsySleuths,
    "buried-treasure": ClumsyPirates,
    "gem-hunter": ClumsyRaiders,
}
"""For the games whose moves are read from the sensors. The soak plays these."""
