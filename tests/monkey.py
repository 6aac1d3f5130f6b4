"""Random keys, clicks and resizes. For a long run: python -m tests.monkey SEED COUNT"""

import random
import sys
import tempfile

from tests.terminal import TSP_TUI, Terminal, all_gone

ARROWS = [f"\x1b[{modifier}{way}" for way in "ABCD" for modifier in ("", "1;2")]
ESCAPE = "\x1b[27u"  # spelt out, so that it cannot be taken for the start of the next key
# No slash or tilde, so whatever is saved stays in the working folder.
KEYS = [
    *"sxrm+-.,[]?blacopwzZ0evnNtkdfuy123456789",
    *"   \r\r\r\t\t\x7f\x10",
    *ARROWS,
    *[ESCAPE] * 8,
]
WORDS = ["usa:30", "grid:9", "world:300", "usa13", "circle:2", "Paris", "a.svg", "[b]東京"]
SIZES = [(80, 24), (120, 36), (200, 50), (100, 30), (60, 18), (31, 10), (12, 4), (1, 1), (250, 9)]


def act(terminal, rng):
    chance = rng.random()
    x, y = rng.randint(1, terminal.screen.columns), rng.randint(1, terminal.screen.lines)
    if chance < 0.03:
        terminal.resize(*rng.choice(SIZES[:4] * 2 + SIZES))
    elif chance < 0.06:
        terminal.type(rng.choice(WORDS) + "\r")
    elif chance < 0.12:
        terminal.type(f"\x1b[<{rng.choice([35, 64, 65])};{x};{y}M")  # a move, or the wheel
    elif chance < 0.22:
        button, to = rng.choice([0, 0, 2]), max(x + rng.choice([0, 0, -7, 5]), 1)
        drag = f"\x1b[<{32 + button};{to};{y}M" * (to != x)
        terminal.type(f"\x1b[<{button};{x};{y}M{drag}\x1b[<{button};{to};{y}m")
    else:
        terminal.type(rng.choice(KEYS))
    terminal.wait(rng.choice([0, 0.01, 0.03, 0.08]))


def rampage(seed, count):
    rng, done = random.Random(seed), 0
    with tempfile.TemporaryDirectory() as folder:
        while done < count:  # a click or the palette may quit, and then it is started again
            with Terminal(TSP_TUI, "usa:30", cwd=folder) as terminal:
                terminal.expect("running")
                family = terminal.family()
                while done < count and terminal.process.poll() is None:
                    act(terminal, rng)
                    done += 1
                terminal.type("\x11\x11")  # the second answers the question about unsaved edits
                assert terminal.exit_code() == 0, terminal.output[-9000:].decode(errors="replace")
                assert all_gone(family) and b"solver failed" not in terminal.output


if __name__ == "__main__":
    rampage(*map(int, sys.argv[1:]))
    print("No crash, hang or stray process.")
