"""The `tsp-tui` command."""

import os


def main() -> None:
    # Nothing here gains from BLAS threads, and starting them slows every launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from tui_tsp.commands.main import tsp_tui

    tsp_tui(prog_name="tsp-tui")


if __name__ == "__main__":
    main()
