"""Sends the judge the files that a tool has left for the organizer, after the tool has ended.

Its own arguments: the most files, the most bytes, the root, and the folders under the root.
"""

from __future__ import annotations

import contextlib
import itertools
import os
from collections import deque
from collections.abc import Iterator

from survey import ARGUMENTS, open_plain, tell, unlock

MOST_FILES, MOST_BYTES, ROOT = int(ARGUMENTS[0]), int(ARGUMENTS[1]), ARGUMENTS[2]
MOST_ENTRIES = 100000


def plain_files() -> Iterator[tuple[int, str]]:
    """Sizes and paths, the shallowest first, so that a folder of countless traces does not crowd out a log."""
    folders, room = deque(os.path.join(ROOT, name) for name in ARGUMENTS[3:]), MOST_ENTRIES
    while folders and room > 0:
        folder = folders.popleft()
        with contextlib.suppress(OSError):
            unlock(folder, 0o500)
            with os.scandir(folder) as listing:
                children = sorted(itertools.islice(listing, room), key=lambda child: child.name)
            room -= len(children)
            for child in children:
                if child.is_dir(follow_symlinks=False):
                    folders.append(child.path)
                elif child.is_file(follow_symlinks=False):
                    yield child.stat(follow_symlinks=False).st_size, child.path


def head_and_tail(path: str, size: int, share: int) -> bytes:
    with open_plain(path, force=True) as file:
        if size <= share:
            return file.read(size)
        head = file.read(share // 2)
        file.seek(size - share // 2)
        return head + f"\n[{size - 2 * len(head)} bytes left out]\n".encode() + file.read(share // 2)


def main() -> None:
    found = list(itertools.islice(plain_files(), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        tell("more")
    files, room = sorted(found[:MOST_FILES]), MOST_BYTES
    # The smallest go first, so that the large ones share what those leave.
    for at, (size, path) in enumerate(files):
        share = min(size, room // (len(files) - at))
        room -= share
        name = "/" + os.fsencode(os.path.relpath(path, ROOT)).decode(errors="replace")
        with contextlib.suppress(OSError):
            tell("file", head_and_tail(path, size, share), path=name, bytes=size, isCut=share < size)


main()
