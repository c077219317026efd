"""Sends the judge an agent's outputs and its changes to the work tree, after the agent has ended."""

import os

from survey import OUTPUT, WORKTREE, Unusable, changes, digest, digest_of_changes, outputs, patch_names, tell, unlock


def tell_outputs() -> None:
    names = patch_names()
    tell("names", names=names[:20], count=len(names))
    for path, data in outputs(names, force=True):
        tell("output", data, path=path, digest=digest(data))


def tell_changes() -> None:
    try:
        found = changes(force=True)
        for path, (form, data) in sorted(found.items()):
            tell("change", data, path=path, form=form)
        tell("worktree", digest=digest_of_changes(found))
    except Unusable as error:
        tell("unusable", why=str(error))
    except OSError as error:
        tell("unusable", why=f"It cannot be read: {error.strerror or error}.")


for folder in [os.path.dirname(OUTPUT), OUTPUT, OUTPUT + "/patches", os.path.dirname(WORKTREE)]:
    try:
        unlock(folder, 0o500)
    except OSError:
        pass
tell_outputs()
tell_changes()
