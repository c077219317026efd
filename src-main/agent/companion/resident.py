"""Stays in the companion while the agent runs. resident.ts is the judge's end.

It relays the agent's loopback connections to the judge, passes on the requests of `bb-build`, and reports each change
to the content of the outputs or the work tree. It reports no times: the judge reads its own clock, so an agent cannot
make a patch look earlier by setting the time of a file.
"""

from __future__ import annotations

import base64
import itertools
import json
import os
import queue
import socket
import stat
import sys
import threading
import time
from collections.abc import Callable

from survey import MAILBOX, Unusable, changes, digest, digest_of_changes, outputs, patch_names, tell, walk

# Both by the id that the messages carry: what waits to be sent on each connection, and each named pipe of `bb-build`.
connections: dict[int, queue.SimpleQueue[bytes]] = {}
pipes: dict[int, str] = {}
ids = itertools.count()
connection_slots = threading.Semaphore(32)


def spawn(work: Callable[..., None], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread


def poll(check: Callable[[], None]) -> None:
    """Repeats a check for ever. The longer a check takes, the longer the pause after it."""
    while True:
        started = time.monotonic()
        check()
        time.sleep(max(0.05, min(2, 4 * (time.monotonic() - started))))


def watch(subject: str, digests: Callable[[], dict[str, str]]) -> None:
    last: dict[str, str] = {}

    def check() -> None:
        nonlocal last
        try:
            now = digests()
        except (OSError, Unusable):
            now = {}
        if now != last:
            tell("seen", subject=subject, digests=list(now.items()))
        last = now

    spawn(poll, check)


def stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_ctime_ns, status.st_mtime_ns


def watch_worktree() -> None:
    try:
        stamps = {path: stamp(status) for path, status in walk(force=False)}
    except Unusable:
        return

    def is_untouched(path: str, status: os.stat_result) -> bool:
        return stamps.get(path) == stamp(status)

    watch("worktree", lambda: {"": digest_of_changes(changes(force=False, is_untouched=is_untouched))})


def check_mailbox() -> None:
    try:
        with os.scandir(MAILBOX) as children:
            paths = {child.path for child in itertools.islice(children, 32)}
    except OSError:
        return
    for number in [number for number, path in pipes.items() if path not in paths]:
        del pipes[number]
    for path in paths - set(pipes.values()):
        number = next(ids)
        pipes[number] = path
        tell("build", id=number)


def answer_build(path: str, data: bytes) -> None:
    try:
        with open(os.open(path, os.O_WRONLY | os.O_NOFOLLOW), "wb") as pipe:
            if stat.S_ISFIFO(os.fstat(pipe.fileno()).st_mode):
                pipe.write(data)
    except OSError:
        pass


def send_all(client: socket.socket, outbox: queue.SimpleQueue[bytes]) -> None:
    try:
        for data in iter(outbox.get, b""):
            client.sendall(data)
        client.shutdown(socket.SHUT_RDWR)
    except OSError:
        pass


def relay(client: socket.socket, number: int) -> None:
    """Carries one connection. In either direction, a message with no data ends it."""
    connections[number] = queue.SimpleQueue()
    try:
        sender = spawn(send_all, client, connections[number])
        tell("open", id=number)
        try:
            for data in iter(lambda: client.recv(65536), b""):
                tell("data", data, id=number)
        except OSError:
            pass
        tell("data", id=number)
        sender.join()
    finally:
        del connections[number]
        client.close()
        connection_slots.release()


def accept(server: socket.socket) -> None:
    while True:
        connection_slots.acquire()
        try:
            spawn(relay, server.accept()[0], next(ids))
        except (OSError, RuntimeError):
            connection_slots.release()


def follow_orders() -> None:
    for line in sys.stdin:
        order = json.loads(line)
        if order["kind"] == "quit":
            return
        data, outbox, pipe = base64.b64decode(order["data"]), connections.get(order["id"]), pipes.get(order["id"])
        if outbox is not None:
            outbox.put(data)
        # An answer blocks its thread until the agent opens the pipe, which it may never do.
        elif pipe is not None and threading.active_count() < 150:
            spawn(answer_build, pipe, data)


def main() -> None:
    server = socket.create_server(("127.0.0.1", 0), backlog=128)
    spawn(accept, server)
    watch("outputs", lambda: {path: digest(data) for path, data in outputs(patch_names(), force=False)})
    watch_worktree()
    spawn(poll, check_mailbox)
    tell("ready", port=server.getsockname()[1])
    follow_orders()
    # A normal exit would wait for the lock on the standard output, which another thread may hold.
    os._exit(0)


main()
