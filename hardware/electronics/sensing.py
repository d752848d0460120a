"""What a module and a rack have alike, and the ribbons that join each to the hub."""

from collections.abc import Mapping, Sequence

from hardware.dimensions import Point
from hardware.electronics import kinds
from hardware.electronics.circuit import (
    FIVE_VOLTS,
    GROUND,
    PI_RAIL,
    PICO_RAIL,
    POWER_GROUND,
    SENSOR_RAIL,
    Board,
    beside,
)
from treasureboard_pico import pins

PAGE = "Ribbon and multiplexers"
SELECT = tuple(f"S{bit}" for bit in range(len(pins.SELECT)))
OUTPUTS = ("OUT_A", "OUT_B")

# From wire 1. A quiet wire lies on each side of the clock, the load line and the analogue outputs.
MODULE_RIBBON = (
    *[FIVE_VOLTS] * 3,
    *[POWER_GROUND] * 3,
    *("LIGHT_IN", "LIGHT_OUT", PI_RAIL, "CLOCK", GROUND, "LOAD", GROUND, "REED_IN", "REED_OUT"),
    *(*SELECT, "ENABLE", "SENSORS_ON", PICO_RAIL, OUTPUTS[0], GROUND, OUTPUTS[1], GROUND),
)
RACK_RIBBON = (SENSOR_RAIL, GROUND, *SELECT, PICO_RAIL, OUTPUTS[0], GROUND, OUTPUTS[1])


def add_multiplexers(
    board: Board, places: Sequence[Point], halls: Mapping[int, str], enable: str
) -> None:
    """Add multiplexers A and B, given the net on each input, counted through A and then B."""
    board.begin(
        PAGE,
        "Multiplexers A and B",
        "They run from the Pico's rail, so its select lines cannot feed sensors that are off. "
        "1K keeps the ribbon's capacitance off the sensors. "
        "The firmware measures each sensor against HALF_RAIL and the grounded last input.",
        is_wide=True,
    )
    inputs = {**halls, pins.HALF_RAIL_INPUT: "HALF_RAIL", pins.GROUND_INPUT: GROUND}
    for mux, (at, output) in enumerate(zip(places, OUTPUTS, strict=True)):
        common = output.replace("OUT", "COMMON")
        channels = [inputs.get(mux * pins.CHANNELS + each, GROUND) for each in range(pins.CHANNELS)]
        add_multiplexer(board, at, channels, SELECT, enable, common)
        board.add(kinds.resistor("1K"), beside(at, -10, -5), (common, output), 270)
    for east, nets in ((10, (SENSOR_RAIL, "HALF_RAIL")), (13, ("HALF_RAIL", GROUND))):
        board.add(kinds.resistor("1K"), beside(places[1], east, 4), nets, 270)


def add_multiplexer(
    board: Board, at: Point, inputs: Sequence[str], select: Sequence[str], enable: str, common: str
) -> None:
    nets = {f"I{channel}": net for channel, net in enumerate(inputs)}
    nets |= {f"S{bit}": net for bit, net in enumerate(select)}
    board.add(
        kinds.MULTIPLEXER, at, nets | {"COM": common, "~E": enable, "VCC": PICO_RAIL, "GND": GROUND}
    )
    board.add(kinds.DECOUPLER, beside(at, 8, -6), (PICO_RAIL, GROUND), 270)


def add_regulator(board: Board, at: Point) -> None:
    nets = {"VIN": FIVE_VOLTS, "GND": GROUND, "EN": "SENSORS_ON", "VOUT": SENSOR_RAIL}
    board.add(kinds.RESERVOIR, beside(at, -5.5, 0), (FIVE_VOLTS, GROUND), 270)
    board.add(kinds.REGULATOR, at, nets)
    board.add(kinds.RESERVOIR, beside(at, 5.5, 0), (SENSOR_RAIL, GROUND), 270)
