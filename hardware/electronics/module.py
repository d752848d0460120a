"""The 5x5 sensor module. All four are alike: the hub's socket gives each its place."""

from hardware import dimensions as d
from hardware.dimensions import Point
from hardware.electronics import kinds, sensing
from hardware.electronics.circuit import (
    FIVE_VOLTS,
    GROUND,
    PI_RAIL,
    POWER_GROUND,
    SENSOR_RAIL,
    Board,
    Legend,
    beside,
    on_board,
    on_grid,
)
from treasureboard.board import layout
from treasureboard.board.squares import Square, position, squares

_SQUARES = squares(layout.MODULE_SIDE)
_MULTIPLEXERS = (on_grid(80, 50), on_grid(80, 130))
_REGISTERS = (on_grid(120, 50), on_grid(80, 91), on_grid(120, 131), on_grid(120, 171))
_REGISTER_BITS = 8


def module() -> Board:
    halls = [_find(square, d.HALL) for square in _SQUARES]
    board = Board(
        "module",
        "Sensor module",
        (d.MODULE_SIZE, d.MODULE_SIZE),
        [on_board(hole) for hole in d.MODULE_HOLES],
        widths={FIVE_VOLTS: 1.2, POWER_GROUND: 1.2, SENSOR_RAIL: 0.8},
        shunned={FIVE_VOLTS: halls, POWER_GROUND: halls},
    )
    _add_socket(board)
    _add_halls(board)
    _add_reeds(board)
    _add_lights(board)
    board.legends += [
        Legend("NORTH", (100, 5), 3),
        Legend("Treasureboard sensor module", (100, 10), 2),
        Legend("Socket goes on the other side", (150, 80.5), 1.2),
        Legend("NORTH", (100, 5), 3, is_underneath=True),
        Legend("TO HUB", (150, 80), 2, is_underneath=True),
        *(
            Legend(square, beside(hall, 0, 7), 2.5)
            for square, hall in zip(_SQUARES, halls, strict=True)
        ),
    ]
    return board


def _find(square: Square, point: Point) -> Point:
    return on_board(d.on_square(*position(square), point))


def _add_socket(board: Board) -> None:
    board.begin(
        sensing.PAGE,
        "Ribbon to the hub",
        "The lights return by POWER_GND, so their current does not move the sensors' ground.",
    )
    header = kinds.box_header(len(sensing.MODULE_RIBBON))
    board.add(header, on_grid(165, 88), sensing.MODULE_RIBBON, 90, is_underneath=True)
    board.add(kinds.RESERVOIR, (174, 87), (FIVE_VOLTS, POWER_GROUND), 270)
    board.begin(
        sensing.PAGE,
        "The sensors' supply",
        "It is off until the Pico raises SENSORS_ON, so the sensors never feed dead multiplexers.",
    )
    sensing.add_regulator(board, on_grid(160, 128))


def _add_halls(board: Board) -> None:
    inputs = {}
    for square in _SQUARES:
        mux, channel = layout.hall_channel(square)
        inputs[mux * layout.MUX_CHANNELS + channel] = f"HALL_{square}"
    sensing.add_multiplexers(board, _MULTIPLEXERS, inputs, "ENABLE")
    board.begin(
        "Hall sensors",
        "One under each well",
        "Squares are named as on the north-west module.",
        is_wide=True,
        in_a_row=2 * layout.MODULE_SIDE,
    )
    for square in _SQUARES:
        at = _find(square, d.HALL)
        board.add(kinds.HALL, at, {"VCC": SENSOR_RAIL, "OUT": f"HALL_{square}", "GND": GROUND})
        board.add(kinds.DECOUPLER, beside(at, 0, -3.5), (SENSOR_RAIL, GROUND))


def _add_reeds(board: Board) -> None:
    bits = {layout.reed_bit(square): f"REED_{square}" for square in _SQUARES}
    bits |= {bit: PI_RAIL if high else GROUND for bit, high in layout.cable_check_bits(1).items()}
    board.begin(
        "Reeds",
        "Shift registers",
        "D7 of the first leaves first. The last seven inputs are the cable check. "
        "1K delays the data until the next board has seen the clock. "
        "47K holds REED_IN low on the last module.",
        is_wide=True,
    )
    links = [*(f"CHAIN_{index}" for index in range(len(_REGISTERS))), "REED_IN"]
    for index, at in enumerate(_REGISTERS):
        first = index * _REGISTER_BITS
        nets = {f"D{_REGISTER_BITS - 1 - bit}": bits[first + bit] for bit in range(_REGISTER_BITS)}
        nets |= {"Q7": links[index], "DS": links[index + 1], "~PL": "LOAD", "CP": "CLOCK"}
        board.add(kinds.REGISTER, at, nets | {"~CE": GROUND, "GND": GROUND, "VCC": PI_RAIL})
        board.add(kinds.DECOUPLER, beside(at, 6.5, -3.5), (PI_RAIL, GROUND), 270)
    board.add(kinds.resistor("1K"), beside(_REGISTERS[0], 8, 5), (links[0], "REED_OUT"))
    board.add(kinds.resistor("47K"), beside(_REGISTERS[-1], 8, 5), ("REED_IN", GROUND))

    board.begin("Reeds", "One under each peg", "A shut lid reads low.", is_wide=True)
    for square in _SQUARES:
        at = _find(square, d.REED)
        board.add(kinds.REED, at, (GROUND, f"REED_{square}"))
        board.add(kinds.resistor("47K"), beside(at, 13.5, 0), (f"REED_{square}", PI_RAIL))


def _add_lights(board: Board) -> None:
    board.begin(
        "Lights",
        "One under each rod",
        "In the order of the chain, which goes back to the hub and on to the next module.",
        is_wide=True,
        in_a_row=2 * layout.MODULE_SIDE,
    )
    data = "LIGHT_IN"
    for square in sorted(_SQUARES, key=layout.led_index):
        at, onward = _find(square, d.LED), f"AFTER_{square}"
        board.add(
            kinds.LIGHT, at, {"VDD": FIVE_VOLTS, "VSS": POWER_GROUND, "DIN": data, "DOUT": onward}
        )
        board.add(kinds.DECOUPLER, beside(at, -1, -4.5), (FIVE_VOLTS, POWER_GROUND))
        data = onward
    board.add(kinds.resistor("330R"), beside(at, -9, -2), (data, "LIGHT_OUT"), 90)
