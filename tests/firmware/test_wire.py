import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treasureboard_pico import wire

directions = st.sampled_from([wire.TO_PICO, wire.FROM_PICO])
frames = st.tuples(
    st.sampled_from([wire.HELLO, wire.WELCOME, wire.LIGHTS, wire.SCAN]),
    st.integers(0, wire.WORD),
    st.binary(max_size=400),
)


@given(directions, frames)
def test_a_frame_is_printable_so_it_never_interrupts_the_pico(direction, frame):
    assert wire.encode(direction, *frame).removesuffix(b"\r\n").decode("ascii").isprintable()


@given(directions, st.lists(st.tuples(st.binary(), frames), max_size=5), st.integers(1, 900))
def test_frames_are_found_among_junk_however_the_stream_is_cut(direction, parts, size):
    stream = b"".join(junk + wire.encode(direction, *frame) for junk, frame in parts)
    reader = wire.Reader(direction)

    found = [f for at in range(0, len(stream), size) for f in reader.feed(stream[at : at + size])]

    assert found == [frame for _, frame in parts]


@given(directions, frames, st.data())
def test_a_frame_with_a_byte_changed_is_never_believed(direction, frame, data):
    line = bytearray(wire.encode(direction, *frame))
    line[data.draw(st.integers(0, len(line) - 3))] ^= data.draw(st.integers(1, 255))

    assert wire.Reader(direction).feed(bytes(line)) == []


@given(st.permutations([wire.TO_PICO, wire.FROM_PICO]), frames)
def test_an_echo_is_neither_a_frame_nor_damage(ways, frame):
    reader = wire.Reader(ways[0])

    assert reader.feed(wire.encode(ways[1], *frame)) == []
    assert reader.damaged == 0


@pytest.mark.parametrize("text", [b"!", b"!L", b"!L00", b"!L00010", b"!L0001zz", b"!L00 1 2"])
def test_a_right_checksum_does_not_excuse_a_malformed_frame(text):
    reader = wire.Reader(wire.TO_PICO)

    assert reader.feed(text + b"%08x\r\n" % zlib.crc32(text)) == []
    assert reader.damaged == 1


def test_a_line_without_end_does_not_fill_memory():
    reader = wire.Reader(wire.TO_PICO)
    for _ in range(100):
        reader.feed(b"!" * 1000)

    assert len(reader._unfinished) == wire.LONGEST_LINE
