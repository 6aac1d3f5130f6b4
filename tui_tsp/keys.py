"""Every key. This one table feeds the bindings, the footer, the help and the command palette."""

from collections.abc import Iterable
from dataclasses import dataclass

from textual.binding import Binding, BindingType


@dataclass(frozen=True)
class Key:
    keys: str  # Textual's names for them
    shown: str
    action: str
    label: str  # for the footer
    meaning: str  # for the help and the palette; empty where the key before covers this one


def directions(
    action: str, label: str, meaning: str, modifier: str = "", step: int = 1
) -> list[Key]:
    moves = {"left": (-step, 0), "right": (step, 0), "up": (0, -step), "down": (0, step)}
    return [
        Key(
            f"{modifier}{name}",
            f"{modifier}arrows",
            f"{action}{move}",
            label,
            meaning * (not index),
        )
        for index, (name, move) in enumerate(moves.items())
    ]


PLAYING = [
    Key("space", "space", "play", "pause", "Start, pause or resume"),
    Key("s", "s", "start", "again", "Start from the beginning"),
    Key("x", "x", "stop", "stop", "Stop, keeping the best tour"),
    Key("r", "r", "reseed", "new seed", "Start again with a new seed"),
    Key("plus,equals_sign", "+", "faster", "faster", "Faster"),
    Key("minus", "-", "slower", "slower", "Slower, to a step a second"),
    Key("full_stop", ".", "step(1)", "step", "One step forward"),
    Key("comma", ",", "step(-1)", "back", "One step back"),
    Key("right_square_bracket", "]", "jump(1)", "skip", "Jump forward"),
    Key("left_square_bracket", "[", "jump(-1)", "rewind", "Jump back"),
]
LOOKING = [
    Key("l", "l", "labels", "labels", "City labels"),
    Key("a", "a", "backdrop", "backdrop", "All cities as a backdrop"),
    Key("n", "n", "point(1)", "next city", "Point at the next city"),
    Key("N", "N", "point(-1)", "previous city", "Point at the previous city"),
    Key("z", "z", "zoom(1)", "zoom", "Zoom in"),
    Key("Z", "Z", "zoom(-1)", "zoom out", "Zoom out"),
    Key("0", "0", "fit", "fit", "Fit the whole map"),
]
PANNING = directions("pan", "pan", "Pan the map")
SOLVING = [
    Key("m", "m", "choose_method", "method", "Choose a method"),
    *(
        Key(str(digit), "1-9", f"method({digit})", "", "Switch method at once" * (digit == 1))
        for digit in range(1, 10)
    ),
    Key("o", "o", "options", "options", "The method's options"),
    Key("c", "c", "choose_cities", "cities", "Choose cities or open a file"),
    Key("e", "e", "edit", "edit", "Edit the cities"),
    Key("v", "v", "race", "race", "Race methods side by side"),
    Key("p", "p", "polish", "polish", "Polish the tour"),
    Key("b", "b", "best", "best", "Overlay the best tour known"),
    Key("w", "w", "write", "save", "Write the tour to a file"),
]
RACING = [
    Key("k", "k", "clock", "clock", "One clock of solver time for all"),
    Key("v,m", "v", "race", "methods", "Choose the methods"),
    Key("w", "w", "write", "save", "Write the best tour to a file"),
    Key("escape", "esc", "leave", "back", "Back to the dashboard"),
]
EDITING = [
    *directions("move", "cursor", "Move the cursor"),
    *directions("move", "", "Move it further", "shift+", 5),
    Key("space,enter", "space", "place", "add", "Add a city, or lift or drop one"),
    Key("d,delete,backspace", "d", "remove", "remove", "Remove the city at the cursor"),
    Key("f", "f", "find", "add by name", "Add a city by name"),
    Key("u", "u", "undo", "undo", "Undo"),
    Key("w", "w", "write", "save", "Save the cities as CSV"),
    Key("escape,s,e", "esc", "leave", "solve", "Leave editing and solve"),
]
GENERAL = [
    Key("question_mark,f1", "?", "help", "help", "Help and explanation"),
    Key("t", "t", "app.other_theme", "theme", "Dark or light"),
    Key("ctrl+p", "ctrl+p", "commands", "commands", "The command palette"),
    Key("q", "q", "app.quit", "quit", "Quit"),
]

DASHBOARD = {"Play": PLAYING, "Solve": SOLVING, "App": GENERAL, "Map": LOOKING + PANNING}
RACE = {"Play": PLAYING, "Race": RACING, "App": GENERAL, "Map": LOOKING + PANNING}
EDITOR = {"Edit": EDITING, "Map": LOOKING, "App": GENERAL}
# These reach past any dialog or text field.
ALWAYS: list[BindingType] = [
    Binding("ctrl+c,ctrl+q", "quit", priority=True),
    Binding("ctrl+z", "suspend_process", priority=True),
]


def flat(groups: dict[str, list[Key]]) -> Iterable[Key]:
    return (key for keys in groups.values() for key in keys)


def bindings(groups: dict[str, list[Key]]) -> list[BindingType]:
    return [Binding(key.keys, key.action, key.meaning) for key in flat(groups)]
