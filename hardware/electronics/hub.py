"""The hub, which carries the Pico and joins the Pi, the supply and everything on the table."""

from hardware import dimensions as d
from hardware.electronics import kinds, sensing
from hardware.electronics.circuit import (
    FIVE_VOLTS,
    GROUND,
    PI_RAIL,
    PICO_RAIL,
    POWER_GROUND,
    SENSOR_RAIL,
    Board,
    Legend,
    beside,
    on_board,
    on_grid,
)
from hardware.electronics.kinds import resistor
from treasureboard.board import layout
from treasureboard.board.tiles import RACKS_AND_READER, READER
from treasureboard_pico import pins

_FIRST_PAGE = "Supply, Pi and Pico"
_TABLE_PAGE = "Racks, panel, flipper"
_PI = layout.Pins()
CORNERS = ("NW", "NE", "SW", "SE")
_MODULES = range(1, len(pins.MODULE_ENABLES) + 1)
RACK_LABELS = ["READER" if rack == READER else f"RACK {rack + 1}" for rack in RACKS_AND_READER]
_RACKS = [label.replace(" ", "") for label in RACK_LABELS]
_HUB_SELECT = [f"HUB_S{bit}" for bit in range(len(pins.HUB_SELECT))]
_COILS = range(1, len(_PI.flipper_coils) + 1)
_BUTTONS = {name.upper(): pin for name, pin in _PI.buttons.items()}
_SWITCHES = _BUTTONS | {"COVER": _PI.cover, "INDEX": _PI.flipper_index}


def hub() -> Board:
    widths = dict.fromkeys((FIVE_VOLTS, POWER_GROUND, "JACK", "FUSED"), 1.2)
    widths |= {f"MODULE{number}_5V": 1.2 for number in _MODULES}
    widths |= dict.fromkeys((SENSOR_RAIL, *(f"{rack}_3V3" for rack in _RACKS)), 0.5)
    holes = [on_board(hole) for hole in d.HUB_HOLES]
    board = Board("hub", "Hub", d.HUB_SIZE, holes, widths)
    _add_supply(board)
    _add_pi(board)
    _add_pico(board)
    _add_modules(board)
    _add_racks(board)
    _add_panel(board)
    _add_switches(board)
    _add_flipper(board)
    board.legends.append(Legend("Treasureboard hub", (80, 32), 3))
    return board


def _add_supply(board: Board) -> None:
    board.begin(
        _FIRST_PAGE,
        "5 V, 3 A, centre positive",
        "The MOSFET blocks a reversed supply. The link is the one place where the grounds meet.",
        is_wide=True,
    )
    board.add(kinds.JACK, on_grid(14, 42), ("JACK", POWER_GROUND, POWER_GROUND), 270)
    board.add(kinds.MAIN_FUSE, (20.5, 38), ("JACK", "FUSED"), 90)
    board.add(
        kinds.MOSFET, on_grid(27, 33), {"G": POWER_GROUND, "D": "FUSED", "S": FIVE_VOLTS}, 180
    )
    board.add(kinds.CLAMP, (28, 42), {"K": FIVE_VOLTS, "A": POWER_GROUND}, 270)
    board.add(kinds.BULK, on_grid(36, 40), (FIVE_VOLTS, POWER_GROUND), 270)
    board.add(kinds.LINK, (21, 49), (POWER_GROUND, GROUND))
    board.legends += [Legend("5 V 3 A", (7.5, 31.5)), Legend("CENTRE +", (7.5, 34), 1.2)]


def _add_pi(board: Board) -> None:
    board.begin(
        _FIRST_PAGE,
        "Raspberry Pi",
        "Its 5 V pins are left open, so neither supply can feed the other. "
        "Its 3.3 V runs the reeds and buttons alone. With no module, REEDS1 reads low.",
    )
    gpio = {
        layout.REED_CLOCK: "PI_CLOCK",
        layout.REED_DATA: "REEDS1",
        layout.SHUTDOWN: "PI_SHUTDOWN",
        _PI.reed_load: "PI_LOAD",
        _PI.buzzer: "PI_BUZZER",
        **{pin: f"PI_{name}" for name, pin in _SWITCHES.items()},
        **{pin: f"PI_DIE_{letter}" for letter, pin in _PI.die.items()},
        **{pin: f"PI_COIL{coil}" for coil, pin in zip(_COILS, _PI.flipper_coils, strict=True)},
    }
    nets = {f"GPIO{pin}": net for pin, net in gpio.items()} | {"3V3": PI_RAIL, "GND": GROUND}
    board.add(kinds.PI_HEADER, on_grid(56, 49), nets, 90)
    board.add(resistor("100R"), (80, 38.5), ("PI_CLOCK", "CLOCK"), 90)
    board.add(resistor("100R"), (85, 38.5), ("PI_LOAD", "LOAD"), 90)
    board.add(resistor("47K"), (75, 38.5), ("REEDS1", GROUND), 90)
    board.add(kinds.RESERVOIR, (56, 38.5), (PI_RAIL, GROUND), 90)
    board.legends.append(Legend("RASPBERRY PI", (100, 41)))


def _add_pico(board: Board) -> None:
    board.begin(
        _FIRST_PAGE,
        "Pico",
        "It runs from the Pi's USB. 220R softens the edges sent down ten ribbons. "
        "470K makes a missing module or rack read as having no supply.",
    )
    gpio = {
        pins.LIGHTS: "PICO_LIGHTS",
        pins.SENSOR_POWER: "SENSORS_ON",
        pins.HUB_ADC: "RACK_OUT",
        **{pin: f"PICO_{net}" for pin, net in zip(pins.SELECT, sensing.SELECT, strict=True)},
        **{pin: f"ENABLE{n}" for pin, n in zip(pins.MODULE_ENABLES, _MODULES, strict=True)},
        **{pin: f"{rack}_OFF" for pin, rack in zip(pins.RACK_POWERS, _RACKS, strict=True)},
        **dict(zip(pins.HUB_SELECT, _HUB_SELECT, strict=True)),
        **dict(zip(pins.ADCS, sensing.OUTPUTS, strict=True)),
    }
    nets = {f"GPIO{pin}": net for pin, net in gpio.items()}
    nets |= {"3V3": PICO_RAIL, "GND": GROUND, "AGND": GROUND}
    board.add(kinds.PICO, on_grid(176.5, 43), nets, 270)
    for bit, net in enumerate(sensing.SELECT):
        board.add(resistor("220R"), (168 - 4 * bit, 36), (f"PICO_{net}", net), 90)
    for index, net in enumerate((*sensing.OUTPUTS, "RACK_OUT")):
        board.add(resistor("470K"), (156 + 4 * index, 68), (net, GROUND), 270)
    board.add(resistor("4K7"), (131, 68), ("SENSORS_ON", GROUND), 270)


def _add_modules(board: Board) -> None:
    board.begin(
        "Modules",
        "Data for the lights",
        "The buffer lifts the Pico's 3.3 V to 5 V, and takes no current from it when the supply "
        "is off.",
        is_wide=True,
    )
    at = on_grid(117, 36)
    board.add(resistor("4K7"), beside(at, -5.5, 0), ("PICO_LIGHTS", GROUND), 270)
    nets = {"~OE": GROUND, "A": "PICO_LIGHTS", "Y": "LIGHTS_5V", "GND": GROUND, "VCC": FIVE_VOLTS}
    board.add(kinds.BUFFER, at, nets)
    board.add(kinds.DECOUPLER, beside(at, 5.5, 0), (FIVE_VOLTS, GROUND), 270)
    board.add(resistor("330R"), beside(at, 10, 0), ("LIGHTS_5V", "LIGHTS1"), 90)

    for number, corner in zip(_MODULES, CORNERS, strict=True):
        is_last = number == _MODULES[-1]
        own = {
            FIVE_VOLTS: f"MODULE{number}_5V",
            "ENABLE": f"ENABLE{number}",
            "LIGHT_IN": f"LIGHTS{number}",
            "LIGHT_OUT": "" if is_last else f"LIGHTS{number + 1}",
            "REED_OUT": f"REEDS{number}",
            "REED_IN": "" if is_last else f"REEDS{number + 1}",
        }
        note = "" if is_last else "Its lights and reeds are chained to the next socket's."
        board.begin("Modules", f"Module {number} ({corner})", note)
        at = on_grid(44.45 * number - 36.3, 11)
        ribbon = [own.get(net, net) for net in sensing.MODULE_RIBBON]
        board.add(kinds.box_header(len(ribbon)), at, ribbon, 90)
        board.add(kinds.MODULE_FUSE, beside(at, 5, 7.5), (own[FIVE_VOLTS], FIVE_VOLTS))
        board.add(resistor("10K"), beside(at, 27, 7.5), (own["ENABLE"], PICO_RAIL))
        board.legends.append(Legend(f"MODULE {number} {corner}", beside(at, 15, -8.3)))


def _add_racks(board: Board) -> None:
    board.begin(
        _TABLE_PAGE,
        "The racks' supply",
        "One rack has power at a time. All are off while the Pico is off or starting.",
    )
    sensing.add_regulator(board, on_grid(113, 80))
    board.add(kinds.RESERVOIR, (122.5, 80), (SENSOR_RAIL, GROUND), 270)
    board.begin(_TABLE_PAGE, "Choice of rack", "Each rack's multiplexers A and B take two inputs.")
    outputs = [f"{rack}_{mux}" for rack in _RACKS for mux in "AB"]
    inputs = outputs + [GROUND] * (pins.CHANNELS - len(outputs))
    sensing.add_multiplexer(board, on_grid(143, 79), inputs, _HUB_SELECT, GROUND, "RACK_OUT")

    for index, (rack, label) in enumerate(zip(_RACKS, RACK_LABELS, strict=True)):
        board.begin("Racks' sockets", label.capitalize(), "")
        own = {SENSOR_RAIL: f"{rack}_3V3", "OUT_A": f"{rack}_A", "OUT_B": f"{rack}_B"}
        at = on_grid(21.5 + 25.4 * index, 107)
        ribbon = [own.get(net, net) for net in sensing.RACK_RIBBON]
        board.add(kinds.box_header(len(ribbon)), at, ribbon, 90)
        switch = {"G": f"{rack}_OFF", "S": SENSOR_RAIL, "D": own[SENSOR_RAIL]}
        board.add(kinds.MOSFET, beside(at, -2, -10), switch)
        board.add(resistor("10K"), beside(at, 9, -10), (switch["G"], PICO_RAIL))
        board.legends.append(Legend(label, beside(at, 5, 5.7)))


def _add_panel(board: Board) -> None:
    board.begin(
        _TABLE_PAGE,
        "Panel",
        "Each LED's cathode and one side of each button go to the last pin.",
    )
    lines = [*(f"DIE_{letter}" for letter in _PI.die), *_BUTTONS, GROUND]
    at = on_grid(54, 77)
    board.add(kinds.xh_header(len(lines)), at, lines)
    for index, letter in enumerate(_PI.die):
        board.add(
            resistor("330R"), (48 + 4 * index, 59), (f"PI_DIE_{letter}", f"DIE_{letter}"), 270
        )
    marks = [*_PI.die, "Ro", "OK", "Nx", "Bk", "-"]
    board.legends += [
        Legend("PANEL", beside(at, 11.25, 8)),
        *(Legend(mark, beside(at, 2.5 * pin, 5.2), 1) for pin, mark in enumerate(marks)),
    ]


def _add_switches(board: Board) -> None:
    board.begin(
        _TABLE_PAGE,
        "Buttons and loose reeds",
        "Each closes to ground. 1K guards the Pi's pin against static and a wrong setting. "
        "The shutdown pin has a strong pull-up on the Pi, so it gets 100R.",
        in_a_row=4,
    )
    for index, name in enumerate(_SWITCHES):
        board.add(resistor("1K"), (72 + 6 * index, 59), (f"PI_{name}", name), 270)
        board.add(resistor("10K"), (72 + 6 * index, 67), (name, PI_RAIL), 270)
    board.add(resistor("100R"), (16, 62), ("PI_SHUTDOWN", "SHUTDOWN"), 270)
    for x, y, name in ((86, 77, "COVER"), (97, 77, "INDEX"), (7.5, 62, "SHUTDOWN")):
        at = on_grid(x, y)
        board.add(kinds.xh_header(2), at, (name, GROUND))
        board.legends.append(Legend(name, beside(at, 1.25, 5.5)))


def _add_flipper(board: Board) -> None:
    board.begin(
        _TABLE_PAGE,
        "Flipper and buzzer",
        "The 28BYJ-48 plugs in as it comes: blue, pink, yellow, orange, red. "
        "The driver has its own pull-downs and flyback diodes. 1K discharges the piezo, "
        "and 220R makes it harmless to plug a switch in there by mistake.",
        is_wide=True,
    )
    nets = {"GND": POWER_GROUND, "COM": FIVE_VOLTS, "I5": "PI_BUZZER", "O5": "BUZZER"}
    for coil in _COILS:
        nets |= {f"I{coil}": f"PI_COIL{coil}", f"O{coil}": f"COIL{coil}"}
    board.add(kinds.DRIVER, on_grid(36, 62), nets, 180)
    at = on_grid(31, 77)
    board.add(kinds.xh_header(len(_COILS) + 1), at, [*(f"COIL{n}" for n in _COILS), FIVE_VOLTS])
    board.add(kinds.RESERVOIR, (29, 56), (FIVE_VOLTS, POWER_GROUND), 90)
    board.legends.append(Legend("MOTOR", beside(at, 5, 5.5)))
    at = on_grid(7.5, 77)
    board.add(kinds.xh_header(2), at, ("BUZZER_FEED", "BUZZER"))
    board.add(resistor("220R"), (21, 77), (FIVE_VOLTS, "BUZZER_FEED"), 270)
    board.add(resistor("1K"), (16, 77), ("BUZZER_FEED", "BUZZER"), 90)
    board.legends.append(Legend("BUZZER", beside(at, 1.25, 5.5)))
