"""Reads what an agent has written, for resident.py and collect.py. It must run on Python 3.8.

The agent controls these files, so this follows no link, opens no pipe, and bounds all that it reads.
With `force`, a function first restores any permission that the agent took away from its own files. That is done only
after the agent has ended.

Arguments: the work tree, the tools folder, the mailbox, and the limits as JSON. The program's own come after them.
"""

from __future__ import annotations

import base64
import hashlib
import io
import itertools
import json
import os
import re
import stat
import sys
import threading
from collections.abc import Callable, Iterator

WORKTREE, TOOLS, MAILBOX = sys.argv[1:4]
LIMITS: dict[str, int] = json.loads(sys.argv[4])
ARGUMENTS = sys.argv[5:]
OUTPUT = os.readlink(TOOLS + "/output")
LEFT_OUT = {".git", "__pycache__"}
with open(TOOLS + "/source.json", encoding="utf-8") as listing:
    SOURCE: dict[str, dict[str, object]] = {
        entry["path"]: entry
        for entry in json.load(listing)
        if entry["kind"] != "folder" and LEFT_OUT.isdisjoint(entry["path"].split("/"))
    }
printing = threading.Lock()


class Unusable(Exception):
    """No diff can be made of the work tree. The message says why."""


def tell(kind: str, data: bytes = b"", **fields: object) -> None:
    """Sends the judge one message, as a line of JSON."""
    line = json.dumps({"kind": kind, "data": base64.b64encode(data).decode(), **fields})
    with printing:
        print(line, flush=True)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def unlock(path: str, bits: int) -> None:
    mode = os.lstat(path).st_mode
    if not stat.S_ISLNK(mode) and mode & bits != bits:
        os.chmod(path, mode | bits)


def open_plain(path: str, force: bool) -> io.BufferedReader:
    if force:
        unlock(path, 0o400)
    file = open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb")
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError("not a plain file")
    return file


def read(path: str, max_bytes: int, force: bool) -> bytes:
    with open_plain(path, force) as file:
        return file.read(min(max_bytes, os.fstat(file.fileno()).st_size))


def walk(force: bool) -> Iterator[tuple[str, os.stat_result]]:
    """Everything in the work tree but its folders."""
    folders, room = [""], len(SOURCE) * 4 + 200000
    while folders:
        folder = folders.pop()
        if force:
            unlock(WORKTREE + "/" + folder, 0o500)
        with os.scandir(WORKTREE + "/" + folder) as children:
            for child in children:
                path, room = folder + child.name, room - 1
                if room < 0:
                    raise Unusable("It has too many files.")
                if child.name in LEFT_OUT:
                    continue
                if len(os.fsencode(path)) > LIMITS["pathBytes"] or re.search("[\ud800-\udfff]", path):
                    raise Unusable("A path in it is too long, or is not UTF-8.")
                if child.is_dir(follow_symlinks=False):
                    folders.append(path + "/")
                else:
                    yield path, child.stat(follow_symlinks=False)


def matches_source(path: str, status: os.stat_result, force: bool) -> bool:
    original = SOURCE.get(path, {})
    if (original.get("bytes"), original.get("executable")) != (status.st_size, bool(status.st_mode & 0o100)):
        return False
    sha, left = hashlib.sha256(), status.st_size
    with open_plain(WORKTREE + "/" + path, force) as file:
        while left > 0:
            sha.update(file.read(min(left, 1 << 20)))
            left -= 1 << 20
    return sha.hexdigest() == original["blob"]


def changes(
    force: bool, is_untouched: Callable[[str, os.stat_result], bool] = lambda path, status: False
) -> dict[str, tuple[str, bytes]]:
    """For each changed path, its form (file, executable, link or deleted) and its content."""
    found: dict[str, tuple[str, bytes]] = {}
    present: set[str] = set()
    room, max_files = LIMITS["changedBytes"], LIMITS["changedFiles"]
    for path, status in walk(force):
        if stat.S_ISLNK(status.st_mode):
            target = os.readlink(WORKTREE + "/" + path)
            if SOURCE.get(path, {}).get("target") != target:
                found[path] = ("link", os.fsencode(target))
        elif not stat.S_ISREG(status.st_mode):
            continue
        elif not is_untouched(path, status) and not matches_source(path, status, force):
            room -= status.st_size
            if room < 0:
                raise Unusable(f"Its changed files hold more than {LIMITS['changedBytes'] >> 20} MiB.")
            form = "executable" if status.st_mode & 0o100 else "file"
            found[path] = (form, read(WORKTREE + "/" + path, status.st_size, force))
        present.add(path)
        if len(found) > max_files:
            break
    found.update((path, ("deleted", b"")) for path in SOURCE.keys() - present)
    if len(found) > max_files:
        raise Unusable(f"More than {max_files} of its files changed.")
    return found


def digest_of_changes(found: dict[str, tuple[str, bytes]]) -> str:
    return digest(json.dumps(sorted((path, form, digest(data)) for path, (form, data) in found.items())).encode())


def natural_order(name: str) -> tuple[str, str]:
    """A key that sorts 2.diff before 10.diff."""

    def with_length(digits: re.Match[str]) -> str:
        number = digits[0].lstrip("0")
        return f"{len(number):04d}{number}"

    return re.sub("[0-9]+", with_length, name.lower()), name


def patch_names() -> list[str]:
    try:
        with os.scandir(OUTPUT + "/patches") as children:
            plain = [child.name for child in itertools.islice(children, 100000) if child.is_file(follow_symlinks=False)]
    except OSError:
        return []
    return sorted((name for name in plain if re.fullmatch(r"(?is)[^.].*\.(diff|patch)", name)), key=natural_order)


def outputs(names: list[str], force: bool) -> Iterator[tuple[str, bytes]]:
    """The result file and the patches that count. Each is read one byte past its limit, to show if it is too large."""
    patches = [("patches/" + name, LIMITS["patchBytes"]) for name in names[: LIMITS["patches"]]]
    for path, max_bytes in [("agent-result.json", LIMITS["resultBytes"]), *patches]:
        try:
            yield path, read(OUTPUT + "/" + path, max_bytes + 1, force)
        except OSError:
            pass
