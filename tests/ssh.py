"""A throwaway OpenSSH server on loopback, and a relay that makes the link to it slow."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
LOOPBACK = "127.0.0.1"
PACKET = 1400


def listener():
    return socket.create_server((LOOPBACK, 0))


@contextmanager
def over_ssh(folder, command, rate=float("inf"), round_trip=0.0):
    """Gives the ssh command that runs `command` through a link of `rate` bytes a second."""
    folder = Path(folder)
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / name], check=True)
    with serving(folder) as port, listener() as entrance:
        threading.Thread(target=relay, args=(entrance, port, rate, round_trip), daemon=True).start()
        passed_on = [
            f"{name}={os.environ[name]}" for name in ("HOME", "TSP_TUI_CACHE") if name in os.environ
        ]
        yield [
            *("ssh", "-F", "none", "-tt", "-i", str(folder / "user")),
            *("-p", str(entrance.getsockname()[1])),
            *("-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"),
            *("-o", "IdentitiesOnly=yes", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR"),
            f"{getpass.getuser()}@{LOOPBACK}",
            shlex.join(["exec", "env", "LANG=C.UTF-8", *passed_on, *command]),
        ]


@contextmanager
def serving(folder):
    with listener() as probe:
        port = probe.getsockname()[1]
    with suppress(PermissionError):
        Path("/run/sshd").mkdir(exist_ok=True)  # sshd insists on it when run as root
    settings = {
        "ListenAddress": f"{LOOPBACK}:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "AuthenticationMethods": "publickey",
        "StrictModes": "no",
        "UsePAM": "yes" if os.getuid() == 0 else "no",  # without it, a locked root is refused
        "PidFile": "none",
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    server = subprocess.Popen([SSHD, "-De", "-f", os.devnull, *options], stderr=subprocess.PIPE)
    try:
        greeting = server.stderr.readline()
        assert b"listening" in greeting, greeting
        yield port
    finally:
        server.terminate()
        server.wait()
        server.stderr.close()


def relay(entrance, port, rate, round_trip):
    client, _ = entrance.accept()
    with client, socket.create_connection((LOOPBACK, port)) as server:
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        upstream = threading.Thread(target=carry, args=(client, server, rate, round_trip / 2))
        upstream.start()
        carry(server, client, rate, round_trip / 2)
        upstream.join()


def carry(source, sink, rate, delay):
    """One direction. It takes in all that it is given, as a bloated buffer does."""
    packets = SimpleQueue()

    def take_in():
        free_at = 0.0
        with suppress(OSError):
            while packet := source.recv(PACKET):
                free_at = max(free_at, time.perf_counter()) + len(packet) / rate
                packets.put((free_at + delay, packet))
        packets.put(None)

    threading.Thread(target=take_in, daemon=True).start()
    with suppress(OSError):
        for due, packet in iter(packets.get, None):
            time.sleep(max(due - time.perf_counter(), 0))
            sink.sendall(packet)
        sink.shutdown(socket.SHUT_RDWR)
