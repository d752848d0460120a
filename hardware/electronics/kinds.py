"""Every part that is soldered to a board. Prices are estimates, in US dollars, for small lots."""

from hardware import dimensions as d
from hardware.electronics.circuit import Kind

OWN_LIBRARY = "Treasureboard"

_SOT23 = "Package_TO_SOT_SMD:SOT-23_Handsoldering"
_SOT23_5 = "Package_TO_SOT_SMD:SOT-23-5_HandSoldering"
_SOIC16 = "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm"


def _names(pins: str) -> tuple[str, ...]:
    return tuple(pins.split())


def _with_gpio(pins: str) -> tuple[str, ...]:
    return tuple(f"GPIO{pin}" if pin.isdigit() else pin for pin in pins.split())


def resistor(value: str) -> Kind:
    """Take a value as it is printed: 330R, 4K7 or 47K."""
    footprint = "Resistor_SMD:R_0805_2012Metric_Pad1.20x1.40mm_HandSolder"
    return Kind(
        "R", value, "Resistor, 1%, 0805", f"RC0805FR-07{value}L", 0.01, "Device:R", footprint
    )


def _ceramic(value: str, part_number: str, dollars: float) -> Kind:
    footprint = "Capacitor_SMD:C_0805_2012Metric_Pad1.18x1.45mm_HandSolder"
    return Kind("C", value, "Ceramic capacitor, 0805", part_number, dollars, "Device:C", footprint)


def box_header(ways: int) -> Kind:
    return Kind(
        "J",
        f"{ways}-way",
        "Keyed box header, 2.54 mm",
        f"302-S{ways}1",
        0.15 + ways / 100,
        f"Connector_Generic:Conn_02x{ways // 2:02}_Odd_Even",
        f"Connector_IDC:IDC-Header_2x{ways // 2:02}_P2.54mm_Vertical",
    )


def xh_header(ways: int) -> Kind:
    return Kind(
        "J",
        f"XH-{ways}",
        "Keyed JST XH header",
        f"B{ways}B-XH-A",
        0.05 + ways / 50,
        f"Connector_Generic:Conn_01x{ways:02}",
        f"Connector_JST:JST_XH_B{ways}B-XH-A_1x{ways:02}_P2.50mm_Vertical",
    )


DECOUPLER = _ceramic("100n", "CL21B104KBCNNNC", 0.01)
RESERVOIR = _ceramic("10u", "CL21A106KAYNNNE", 0.04)
BULK = Kind(
    "C",
    "470u",
    "Electrolytic capacitor, 16 V",
    "EEU-FR1C471",
    0.35,
    "Device:C_Polarized",
    "Capacitor_THT:CP_Radial_D8.0mm_P3.50mm",
)
LINK = Kind(
    "R",
    "0R",
    "Link, 1206",
    "RC1206JR-070RL",
    0.02,
    "Device:R",
    "Resistor_SMD:R_1206_3216Metric_Pad1.30x1.75mm_HandSolder",
)
HALL = Kind(
    "HS",
    "DRV5055A1",
    "Hall sensor, SOT-23",
    "DRV5055A1QDBZR",
    0.59,
    "Sensor_Magnetic:DRV5055A1xDBZxQ1",
    _SOT23,
    _names("VCC OUT GND"),
)
RACK_HALL = HALL._replace(value="GH39F", part_number="GH39FKSW", dollars=0.13)
REED = Kind(
    "SW",
    "Reed",
    "Reed switch, {:g} mm glass, {}-{} AT".format(d.REED_LENGTH, *d.REED_AMPERE_TURNS),
    "FLEX-14-15-20",
    0.45,
    "Switch:SW_Reed",
    f"{OWN_LIBRARY}:Reed",
)
LIGHT = Kind(
    "D",
    "WS2812B",
    "Addressable LED, 5050",
    "WS2812B",
    0.08,
    "LED:WS2812B",
    "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm",
    _names("VDD DOUT VSS DIN"),
)
MULTIPLEXER = Kind(
    "U",
    "74HC4067",
    "Analogue multiplexer, SOIC-24",
    "CD74HC4067M96",
    0.60,
    "74xx:CD74HC4067M",
    "Package_SO:SOIC-24W_7.5x15.4mm_P1.27mm",
    _names("COM I7 I6 I5 I4 I3 I2 I1 I0 S0 S1 GND S3 S2 ~E I15 I14 I13 I12 I11 I10 I9 I8 VCC"),
)
REGISTER = Kind(
    "U",
    "74HC165",
    "Shift register, SOIC-16",
    "SN74HC165DR",
    0.20,
    "74xx:74HC165",
    _SOIC16,
    _names("~PL CP D4 D5 D6 D7 ~Q7 GND Q7 DS D0 D1 D2 D3 ~CE VCC"),
)
REGULATOR = Kind(
    "U",
    "AP2112K-3.3",
    "Regulator, 600 mA, SOT-23-5",
    "AP2112K-3.3TRG1",
    0.20,
    "Regulator_Linear:AP2112K-3.3",
    _SOT23_5,
    _names("VIN GND EN NC VOUT"),
)
BUFFER = Kind(
    "U",
    "74AHCT1G125",
    "Level-shifting buffer, SOT-23-5",
    "SN74AHCT1G125DBVR",
    0.15,
    "74xGxx:74AHCT1G125",
    _SOT23_5,
    _names("~OE A GND Y VCC"),
)
DRIVER = Kind(
    "U",
    "ULN2003A",
    "Darlington array, SOIC-16",
    "ULN2003ADR",
    0.25,
    "Transistor_Array:ULN2003A",
    _SOIC16,
    _names("I1 I2 I3 I4 I5 I6 I7 GND COM O7 O6 O5 O4 O3 O2 O1"),
)
MOSFET = Kind(
    "Q",
    "AO3401A",
    "P-channel MOSFET, SOT-23",
    "AO3401A",
    0.08,
    "Transistor_FET:AO3401A",
    _SOT23,
    _names("G S D"),
)
PICO = Kind(
    "A",
    "Pico",
    "Raspberry Pi Pico H",
    "SC0917",
    5.00,
    "MCU_Module:RaspberryPi_Pico",
    "Module:RaspberryPi_Pico_Common_THT",
    _with_gpio(
        "0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15 "
        "16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 EN GND VSYS VBUS"
    ),
)
PI_HEADER = box_header(40)._replace(
    symbol="Connector:Raspberry_Pi_4",
    pins=_with_gpio(
        "3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND "
        "9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21"
    ),
)
JACK = Kind(
    "J",
    "5 V in",
    "Barrel jack, 5.5 x 2.1 mm",
    "PJ-102AH",
    0.70,
    "Connector:Barrel_Jack_Switch",
    "Connector_BarrelJack:BarrelJack_CUI_PJ-102AH_Horizontal",
)
MAIN_FUSE = Kind(
    "F",
    "3A",
    "Resettable fuse, 2920",
    "2920L300/15DR",
    0.50,
    "Device:Polyfuse",
    "Fuse:Fuse_2920_7451Metric_Pad2.10x5.45mm_HandSolder",
)
MODULE_FUSE = Kind(
    "F",
    "1.5A",
    "Resettable fuse, 1812",
    "MF-MSMF150-2",
    0.15,
    "Device:Polyfuse",
    "Fuse:Fuse_1812_4532Metric_Pad1.30x3.40mm_HandSolder",
)
CLAMP = Kind(
    "D",
    "SMAJ5.0A",
    "Surge clamp, SMA",
    "SMAJ5.0A",
    0.15,
    "Device:D_Zener",
    "Diode_SMD:D_SMA_Handsoldering",
    _names("K A"),
)
