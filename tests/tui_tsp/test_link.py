"""What goes to the terminal, and how much of it."""

import heapq
from itertools import count

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui_tsp.terminal.abilities import AsciiStandIns
from tui_tsp.terminal.differ import Differ
from tui_tsp.terminal.link import BLIND_RATE, Link

PENS = ["0", "1;31", "38;2;1;2;3;48;2;4;5;6", "38;2;9;9;9;48;2;4;5;6", "7", "38;5;99", "4;92;44"]
piece = st.tuples(st.sampled_from(PENS), st.text("ab ⣿●", min_size=1, max_size=4))
stretch = st.tuples(st.integers(1, 3), st.integers(1, 5), st.lists(piece, min_size=1, max_size=3))


def as_codes(stretches):
    return "".join(
        f"\x1b[{row};{column}H" + "".join(f"\x1b[{pen}m{text}\x1b[0m" for pen, text in pieces)
        for row, column, pieces in stretches
    )


def appearance(updates):
    screen = pyte.Screen(16, 3)
    pyte.Stream(screen).feed("".join(updates))
    cells = (screen.buffer[row][column] for row in range(3) for column in range(16))
    return [
        cell._replace(fg="", bold=False)
        if cell.data == " " and not (cell.reverse or cell.underscore)
        else cell
        for cell in cells
    ]


@given(st.lists(st.lists(stretch, min_size=1, max_size=3, unique_by=lambda each: each[0])))
def test_shortened_updates_draw_the_same_screen(frames):
    differ, updates = Differ(16, 3), [as_codes(frame) for frame in frames]
    assert appearance(map(differ.shorten, updates)) == appearance(updates)


def test_an_unchanged_row_costs_nothing_and_wide_text_goes_as_it_is():
    differ, plain = Differ(16, 3), as_codes([(1, 1, [("31", "abcd")])])
    updates = [plain, as_codes([(1, 1, [("32", "東京")])]), plain]
    assert appearance(map(differ.shorten, updates)) == appearance(updates)
    assert differ.shorten(plain) == ""


def simulate(rate, round_trip, answers=True, frame=4000, seconds=20):
    """Frames a second over a link with a vast buffer, and the longest wait in the second half."""
    link, replies, free_at, sent, longest = Link(), [], 0.0, 0, 0.0
    for now in (tick / 30 for tick in count()):
        if now > seconds:
            return sent / seconds, longest
        while replies and replies[0] <= now:
            link.answered(heapq.heappop(replies))
        if link.has_room(now):
            size = frame if now else 0
            free_at, sent = max(free_at, now) + size / rate, sent + 1
            longest = max(longest, (free_at - now) * (now > seconds / 2))
            link.sent(size, now)
            link.asked(now)
            if answers:
                heapq.heappush(replies, free_at + round_trip)
    raise AssertionError


@pytest.mark.parametrize("rate", [8_000, 32_000, 100_000])
def test_a_slow_link_is_kept_busy_but_frames_do_not_queue(rate):
    fps, wait = simulate(rate, 0.02)
    assert fps > 0.5 * rate / 4000 and wait < 2 * 4000 / rate + 0.05


def test_a_long_delay_alone_costs_no_frames():
    assert simulate(1e8, 0.15)[0] > 28


def test_a_terminal_that_never_answers_gets_a_byte_budget():
    fps, _ = simulate(1e8, 0, answers=False, frame=12_000)
    assert fps * 12_000 == pytest.approx(BLIND_RATE, rel=0.05)


@given(
    st.text(st.characters(min_codepoint=32, max_codepoint=0x5000, exclude_categories=["C", "M"]))
)
def test_ascii_stand_ins_keep_the_width(text):
    plain = text.translate(AsciiStandIns())
    assert plain.isascii() and len(plain) == cell_len(text)
