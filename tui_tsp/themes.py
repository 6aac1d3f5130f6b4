"""Every colour in the app: for dark and light backgrounds, in full colour, 256, 16 or none."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from rich.color import Color
from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from tui_tsp.drawing.inks import Ink

# fmt: off
COLOURS: dict[Ink, tuple[str, str, str, str]] = {
    #               dark       light      dark, 16         light, 16
    Ink.NONE:      ("#0d1117", "#fbfaf6", "default",       "default"),
    Ink.TEXT:      ("#c9d1d9", "#2b3138", "default",       "default"),
    Ink.STRONG:    ("#f4f7fa", "#0d1117", "default",       "default"),
    Ink.DIM:       ("#828c99", "#6a727c", "bright_black",  "bright_black"),
    Ink.RULE:      ("#363b44", "#cfd0cc", "bright_black",  "white"),
    Ink.PANEL:     ("#171d26", "#ebebe7", "default",       "default"),
    Ink.ON_BADGE:  ("#0d1117", "#ffffff", "black",         "bright_white"),
    Ink.KEY:       ("#ffb638", "#b45309", "yellow",        "red"),
    Ink.LAND:      ("#141b24", "#f0efeb", "default",       "default"),
    Ink.COAST:     ("#4f769d", "#6f9bc0", "bright_blue",   "cyan"),
    Ink.BORDER:    ("#343b45", "#c9cac6", "bright_black",  "white"),
    Ink.BACKDROP:  ("#4b535f", "#a9adb0", "bright_black",  "bright_black"),
    Ink.CITY:      ("#ffffff", "#14181d", "bright_white",  "black"),
    Ink.CROWD:     ("#8b949e", "#6a727c", "white",         "bright_black"),
    Ink.LABEL:     ("#b6c0cb", "#3d444d", "default",       "default"),
    Ink.ROUTE:     ("#ffb638", "#d9480f", "bright_yellow", "red"),
    Ink.BEST:      ("#56d98a", "#12873d", "bright_green",  "green"),
    Ink.MARK:      ("#5ce1ff", "#0b6bcb", "bright_cyan",   "blue"),
    Ink.FADED:     ("#f0616d", "#b0368f", "red",           "magenta"),
    Ink.SERIES_1:  ("#5fd7d0", "#08808a", "cyan",          "blue"),
    Ink.SERIES_2:  ("#ffb638", "#d9480f", "yellow",        "red"),
    Ink.SERIES_3:  ("#d2a0ff", "#8339d4", "magenta",       "magenta"),
    Ink.SERIES_4:  ("#9be564", "#3f8500", "green",         "green"),
    Ink.EDGE_1:    ("#453f6b", "#d3cbea", "bright_black",  "white"),
    Ink.EDGE_2:    ("#5b4f94", "#b7a9e0", "bright_black",  "white"),
    Ink.EDGE_3:    ("#9468b8", "#9a70c4", "magenta",       "bright_black"),
    Ink.EDGE_4:    ("#e0848a", "#c2507c", "bright_red",    "magenta"),
    Ink.HEAT_1:    ("#272551", "#e3dcf0", "blue",          "white"),
    Ink.HEAT_2:    ("#4a347f", "#c9b5e3", "blue",          "white"),
    Ink.HEAT_3:    ("#85428f", "#b583c9", "magenta",       "cyan"),
    Ink.HEAT_4:    ("#c75a7d", "#b9558f", "red",           "blue"),
    Ink.HEAT_5:    ("#f5875a", "#c43d45", "yellow",        "magenta"),
    Ink.HEAT_6:    ("#ffd166", "#9c2a00", "bright_yellow", "red"),
}
# fmt: on
BOLD = {Ink.STRONG, Ink.ON_BADGE, Ink.KEY}
DIM_WITHOUT_COLOUR = {
    Ink.DIM, Ink.RULE, Ink.COAST, Ink.BORDER, Ink.BACKDROP, Ink.EDGE_1, Ink.EDGE_2, Ink.BEST,
}  # fmt: skip
BOLD_WITHOUT_COLOUR = BOLD | {Ink.CITY, Ink.MARK}


def nearest_of_256(colours: Iterable[str]) -> list[str]:
    """Rich would round dark greys with a tint to black, and the land would vanish."""
    there = [Color.from_ansi(number).get_truecolor() for number in range(16, 256)]
    wanted = np.array([Color.parse(colour).get_truecolor() for colour in colours])
    return [there[nearest].hex for nearest in ((wanted[:, None] - there) ** 2).sum(2).argmin(1)]


class Palette(dict[int, Style]):
    """Styles by ink + 256 * paper, as a canvas numbers them."""

    def __init__(self, dark: bool, colours: int) -> None:
        self._colours = colours
        self._dark = dark
        column = (not dark) + 2 * (colours <= 16)
        self._of = {ink: choices[column] for ink, choices in COLOURS.items()}
        if colours == 256:
            self._of = dict(zip(self._of, nearest_of_256(self._of.values()), strict=True))

    def __missing__(self, key: int) -> Style:
        paper, ink = map(Ink, divmod(key, 256))
        if self._colours:
            style = Style(color=self._of[ink], bgcolor=self._of[paper], bold=ink in BOLD or None)
        else:
            style = Style(
                bold=ink in BOLD_WITHOUT_COLOUR or None,
                dim=ink in DIM_WITHOUT_COLOUR or None,
                reverse=paper not in (Ink.NONE, Ink.LAND, Ink.PANEL) or None,
            )
        self[key] = style
        return style

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets."""
        name, colour = "dark" if self._dark else "light", self._of
        if self._colours <= 16:
            plain = BUILTIN_THEMES[f"ansi-{name}"]
            cursor = {"block-cursor-text-style": "reverse"} if not self._colours else {}
            return replace(plain, name=name, variables=plain.variables | cursor)
        return Theme(
            name,
            primary=colour[Ink.COAST],
            secondary=colour[Ink.SERIES_1],
            accent=colour[Ink.KEY],
            warning=colour[Ink.KEY],
            error=colour[Ink.FADED],
            success=colour[Ink.BEST],
            foreground=colour[Ink.TEXT],
            background=colour[Ink.NONE],
            surface=colour[Ink.LAND],
            panel=colour[Ink.PANEL],
            dark=self._dark,
            variables={
                "block-cursor-background": colour[Ink.KEY],
                "block-cursor-foreground": colour[Ink.ON_BADGE],
                "block-cursor-blurred-background": colour[Ink.RULE],
                "scrollbar": colour[Ink.COAST],
                "scrollbar-background": colour[Ink.RULE],
            },
        )
