"""Stands between a tool's calls of run-test.sh and the judge, whose end is test-relay.ts.

Its own argument is the folder of runs. The tool controls that folder, so this follows no link there.
"""

from __future__ import annotations

import base64
import contextlib
import itertools
import json
import os
import re
import shutil
import stat
import sys
import threading
import time

from survey import ARGUMENTS, TOOLS, tell

RUNS = ARGUMENTS[0]
ID_BYTES, STDERR_BYTES, STDOUT_BYTES = 1 << 16, 1 << 20, 64 << 20
# The judge parses what comes back. At this rate, no tool can hold it up for the other teams.
BYTES_PER_SECOND = 8 << 20

# By the number of a live call: its open folder, and how much its present script may print.
folders: dict[int, int] = {}
limits: dict[int, int] = {}
changing, reporting = threading.Lock(), threading.Lock()
slots = threading.Semaphore(32)


def open_in(folder: int, name: str, flags: int) -> int:
    return os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o644, dir_fd=folder)


def read(folder: int, name: str, max_bytes: int) -> bytes:
    with open(open_in(folder, name, os.O_RDONLY), "rb") as file:
        status = os.fstat(file.fileno())
        return file.read(min(max_bytes, status.st_size)) if stat.S_ISREG(status.st_mode) else b""


def follow(run: int, name: str, folder: int) -> None:
    """Reports the status of each script, until the call ends or is killed, which closes its pipe."""
    with open(open_in(folder, "replies", os.O_RDONLY), "rb") as replies:
        os.set_blocking(replies.fileno(), True)
        tell("asked", read(folder, "test", ID_BYTES), run=run, folder=f"{RUNS}/{name}")
        for line in iter(lambda: replies.readline(4), b""):
            with reporting:
                stdout = read(folder, "stdout", min(limits.pop(run), STDOUT_BYTES))
                stderr = base64.b64encode(read(folder, "stderr", STDERR_BYTES)).decode()
                tell("ran", stdout, run=run, status=int(line), stderr=stderr)
                time.sleep((len(stdout) + len(stderr)) / BYTES_PER_SECOND)


def attend(run: int, name: str) -> None:
    with contextlib.suppress(OSError, KeyError, ValueError):
        folders[run] = os.open(f"{RUNS}/{name}", os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        follow(run, name, folders[run])
    with changing:
        if run in folders:
            os.close(folders.pop(run))
        limits.pop(run, None)
    with contextlib.suppress(RecursionError):
        shutil.rmtree(f"{RUNS}/{name}", ignore_errors=True)
    tell("gone", run=run)
    slots.release()


def accept(pipe: int) -> None:
    with open(pipe, "rb") as requests:
        for run in itertools.count():
            name = requests.readline(64).strip()
            if re.fullmatch(rb"\w+", name):
                slots.acquire()
                threading.Thread(target=attend, args=(run, name.decode()), daemon=True).start()


def carry_out(folder: int, order: str, files: list[tuple[str, str]]) -> None:
    try:
        for name, content in files:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(name, dir_fd=folder)
            with open(open_in(folder, name, os.O_WRONLY | os.O_CREAT | os.O_EXCL), "wb") as file:
                file.write(base64.b64decode(content))
    except OSError:
        order = "255"
    with contextlib.suppress(OSError), open(open_in(folder, "orders", os.O_WRONLY), "wb", buffering=0) as orders:
        orders.write(order.encode() + b"\n")


def main() -> None:
    os.mkfifo(TOOLS + "/test-requests")
    threading.Thread(target=accept, args=(os.open(TOOLS + "/test-requests", os.O_RDWR),), daemon=True).start()
    tell("ready")
    for line in sys.stdin:
        message = json.loads(line)
        if message is None:
            break
        with changing:
            if message["run"] in folders:
                limits[message["run"]] = int(message["limitBytes"])
                carry_out(folders[message["run"]], message["order"], message["files"])
    # A normal exit would wait for the lock on the standard output, which another thread may hold.
    os._exit(0)


main()
