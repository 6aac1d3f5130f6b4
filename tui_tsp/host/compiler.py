"""A short-lived process that compiles every method with whatever processor time is spare."""

import os
import sys
import threading


def leave_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=leave_with_parent, daemon=True).start()
    from solvers.warm_up import warm_up

    for _ in warm_up(sys.argv[1]):
        pass


if __name__ == "__main__":
    main()
