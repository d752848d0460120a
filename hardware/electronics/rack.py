"""The rack for tiles, which is also the reader."""

from hardware import dimensions as d
from hardware.electronics import kinds, sensing
from hardware.electronics.circuit import GROUND, SENSOR_RAIL, Board, Legend, on_board, on_grid
from treasureboard.board import layout
from treasureboard.board.tiles import SITES, SLOTS_PER_RACK


def rack() -> Board:
    board = Board(
        "rack",
        "Rack and reader",
        d.RACK_SIZE,
        [on_board(hole) for hole in d.RACK_HOLES],
        widths={SENSOR_RAIL: 0.8},
    )
    board.begin(
        sensing.PAGE,
        "Ribbon to the hub",
        "The hub switches SENSOR_3V3 on for a few milliseconds at a time.",
        is_wide=True,
    )
    header = kinds.box_header(len(sensing.RACK_RIBBON))
    board.add(header, on_grid(95, 9), sensing.RACK_RIBBON, 90)

    sites = [(place, site) for place in range(SLOTS_PER_RACK) for site in range(SITES)]
    nets = {(place, site): f"SLOT{place + 1}_BIT{site}" for place, site in sites}
    inputs = dict(zip(layout.RACK_INPUTS, nets.values(), strict=True))
    sensing.add_multiplexers(board, (on_grid(60, 11), on_grid(150, 11)), inputs, GROUND)

    for place in range(SLOTS_PER_RACK):
        board.begin("Slots", f"Slot {place + 1} from the left", "")
        for site in range(SITES):
            at = on_board(d.slot_site(place, site))
            pins = {"VCC": SENSOR_RAIL, "OUT": nets[place, site], "GND": GROUND}
            board.add(kinds.RACK_HALL, at, pins)
        x, y = on_board(d.slot_centre(place))
        board.add(kinds.DECOUPLER, (x, y), (SENSOR_RAIL, GROUND))
        board.legends.append(Legend(str(place + 1), (x, y + 12), 2.5))
    board.legends += [
        Legend("Treasureboard", (22, 7), 2.5),
        Legend("rack and reader", (22, 11.5), 2),
        Legend("TO HUB", (100, 17)),
        Legend("PLAYER SITS HERE", (59.5, 57.5)),
    ]
    return board
