import { PATCH_LIMITS } from '../../formats/patch/index.ts';
import { MAX_PATCHES_PER_CASE, MIB } from '../../model/index.ts';

const MAX_CHANGED_BYTES = 64 * MIB;
const MAX_RESULT_BYTES = MIB;

/**
 * Python that reads what an agent has left, for the watcher and for the collector alike. It follows no link, opens no
 * pipe, and bounds all that it reads. Its arguments are the work tree, the output, the tools and the mailbox.
 */
export const SURVEY_SCRIPT = String.raw`
import base64, hashlib, itertools, json, os, re, stat, sys, threading

WORKTREE, OUTPUT, TOOLS, MAILBOX = sys.argv[1:5]
LEFT_OUT = {".git", "__pycache__"}
with open(TOOLS + "/source.json", encoding="utf-8") as listing:
    SOURCE = {
        entry["path"]: entry
        for entry in json.load(listing)
        if entry["kind"] != "folder" and LEFT_OUT.isdisjoint(entry["path"].split("/"))
    }
printing = threading.Lock()

class Unusable(Exception):
    pass

def tell(kind, data=b"", **fields):
    line = json.dumps({"kind": kind, "data": base64.b64encode(data).decode(), **fields})
    with printing:
        print(line, flush=True)

def digest(data):
    return hashlib.sha256(data).hexdigest()

def unlock(path, bits):
    """Gives back rights that the agent took from its own files."""
    mode = os.lstat(path).st_mode
    if not stat.S_ISLNK(mode) and mode & bits != bits:
        os.chmod(path, mode | bits)

def open_plain(path, thorough):
    if thorough:
        unlock(path, 0o400)
    file = open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb")
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError("not a plain file")
    return file

def read(path, most, thorough):
    with open_plain(path, thorough) as file:
        return file.read(min(most, os.fstat(file.fileno()).st_size))

def walk(thorough):
    folders, room = [""], len(SOURCE) * 4 + 200000
    while folders:
        folder = folders.pop()
        if thorough:
            unlock(WORKTREE + "/" + folder, 0o500)
        with os.scandir(WORKTREE + "/" + folder) as children:
            for child in children:
                path, room = folder + child.name, room - 1
                if room < 0:
                    raise Unusable("It has too many files.")
                if child.name in LEFT_OUT:
                    continue
                if len(os.fsencode(path)) > ${PATCH_LIMITS.pathBytes} or re.search("[\ud800-\udfff]", path):
                    raise Unusable("A path in it is too long, or is not UTF-8.")
                if child.is_dir(follow_symlinks=False):
                    folders.append(path + "/")
                else:
                    yield path, child.stat(follow_symlinks=False)

def is_as_it_was(path, status, thorough):
    was = SOURCE.get(path, {})
    if (was.get("bytes"), was.get("executable")) != (status.st_size, bool(status.st_mode & 0o100)):
        return False
    sha, left = hashlib.sha256(), status.st_size
    with open_plain(WORKTREE + "/" + path, thorough) as file:
        while left > 0:
            sha.update(file.read(min(left, 1 << 20)))
            left -= 1 << 20
    return sha.hexdigest() == was["blob"]

def changes(thorough, untouched=lambda path, status: False):
    """For each changed path: file, executable, link or deleted, and its content."""
    found, present, room = {}, set(), ${MAX_CHANGED_BYTES}
    for path, status in walk(thorough):
        if stat.S_ISLNK(status.st_mode):
            target = os.readlink(WORKTREE + "/" + path)
            if SOURCE.get(path, {}).get("target") != target:
                found[path] = ("link", os.fsencode(target))
        elif not stat.S_ISREG(status.st_mode):
            continue
        elif not untouched(path, status) and not is_as_it_was(path, status, thorough):
            room -= status.st_size
            if room < 0:
                raise Unusable("Its changed files hold more than ${MAX_CHANGED_BYTES / MIB} MiB.")
            form = "executable" if status.st_mode & 0o100 else "file"
            found[path] = (form, read(WORKTREE + "/" + path, status.st_size, thorough))
        present.add(path)
        if len(found) > ${PATCH_LIMITS.sections}:
            break
    found.update((path, ("deleted", b"")) for path in SOURCE.keys() - present)
    if len(found) > ${PATCH_LIMITS.sections}:
        raise Unusable("More than ${PATCH_LIMITS.sections} of its files changed.")
    return found

def digest_of_changes(found):
    return digest(json.dumps(sorted((path, form, digest(data)) for path, (form, data) in found.items())).encode())

def natural(name):
    pad = lambda digits: "%04d%s" % (len(digits[0].lstrip("0")), digits[0].lstrip("0"))
    return re.sub("[0-9]+", pad, name.lower()), name

def patch_names():
    try:
        with os.scandir(OUTPUT + "/patches") as children:
            plain = [child.name for child in itertools.islice(children, 100000) if child.is_file(follow_symlinks=False)]
    except OSError:
        return []
    return sorted((name for name in plain if re.fullmatch(r"(?is)[^.].*\.(diff|patch)", name)), key=natural)

def outputs(names, thorough):
    """The result file and the patches that count, each read to one byte past its limit."""
    wanted = [("patches/" + name, ${PATCH_LIMITS.bytes + 1}) for name in names[:${MAX_PATCHES_PER_CASE}]]
    for path, most in [("agent-result.json", ${MAX_RESULT_BYTES + 1}), *wanted]:
        try:
            yield path, read(OUTPUT + "/" + path, most, thorough)
        except OSError:
            pass
`;

/** Tells all that the agent has left, once. */
export const COLLECT_SCRIPT = String.raw`${SURVEY_SCRIPT}
for folder in [os.path.dirname(OUTPUT), OUTPUT, OUTPUT + "/patches", os.path.dirname(WORKTREE)]:
    try:
        unlock(folder, 0o500)
    except OSError:
        pass
names = patch_names()
tell("names", names=names[:20], count=len(names))
for path, data in outputs(names, True):
    tell("output", data, path=path, digest=digest(data))
try:
    found = changes(True)
    for path, (form, data) in sorted(found.items()):
        tell("change", data, path=path, form=form)
    tell("worktree", digest=digest_of_changes(found))
except Unusable as error:
    tell("unusable", why=str(error))
except OSError as error:
    tell("unusable", why="It cannot be read: %s." % (error.strerror or error))
`;
