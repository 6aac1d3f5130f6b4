"""The command palette."""

from textual.command import CommandPalette

from tui_tsp.screens.closing import ClosesOnce


class PaletteDialog(CommandPalette, ClosesOnce[None]):
    pass
