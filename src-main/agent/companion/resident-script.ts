import { SURVEY_SCRIPT } from './survey-script.ts';

/**
 * Python that stays in the companion while the agent runs. It relays loopback connections, passes on the requests of
 * `bb-build`, and tells whenever the content of an output or of the work tree has changed. It reports no times: the
 * judge reads its own clock, so nothing that an agent sets on a file can make a patch look earlier.
 */
export const RESIDENT_SCRIPT = String.raw`${SURVEY_SCRIPT}
import queue, socket, time

connections, pipes, numbers = {}, {}, itertools.count()
slots = threading.Semaphore(32)

def spawn(work, *args):
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread

def repeat(look):
    while True:
        started = time.monotonic()
        look()
        time.sleep(max(0.05, min(2, 4 * (time.monotonic() - started))))

def watch(subject, digests):
    last = {}
    def look():
        nonlocal last
        try:
            now = digests()
        except (OSError, Unusable):
            now = {}
        if now != last:
            tell("seen", subject=subject, digests=list(now.items()))
        last = now
    spawn(repeat, look)

def stamp(status):
    return status.st_ino, status.st_ctime_ns, status.st_mtime_ns

def watch_worktree():
    try:
        stamps = {path: stamp(status) for path, status in walk(False)}
    except Unusable:
        return
    untouched = lambda path, status: stamps.get(path) == stamp(status)
    watch("worktree", lambda: {"": digest_of_changes(changes(False, untouched))})

def look_in_mailbox():
    try:
        with os.scandir(MAILBOX) as children:
            paths = {child.path for child in itertools.islice(children, 32)}
    except OSError:
        return
    for number in [number for number, path in pipes.items() if path not in paths]:
        del pipes[number]
    for path in paths - set(pipes.values()):
        number = next(numbers)
        pipes[number] = path
        tell("build", id=number)

def answer(path, data):
    try:
        with open(os.open(path, os.O_WRONLY | os.O_NOFOLLOW), "wb") as pipe:
            if stat.S_ISFIFO(os.fstat(pipe.fileno()).st_mode):
                pipe.write(data)
    except OSError:
        pass

def send_all(client, outbox):
    try:
        for data in iter(outbox.get, b""):
            client.sendall(data)
        client.shutdown(socket.SHUT_RDWR)
    except OSError:
        pass

def relay(client, number):
    outbox = connections[number] = queue.SimpleQueue()
    try:
        sender = spawn(send_all, client, outbox)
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
        slots.release()

def accept(server):
    while True:
        slots.acquire()
        try:
            spawn(relay, server.accept()[0], next(numbers))
        except (OSError, RuntimeError):
            slots.release()

server = socket.create_server(("127.0.0.1", 0), backlog=128)
spawn(accept, server)
watch("outputs", lambda: {path: digest(data) for path, data in outputs(patch_names(), False)})
watch_worktree()
spawn(repeat, look_in_mailbox)
tell("ready", port=server.getsockname()[1])
for line in sys.stdin:
    order = json.loads(line)
    if order["kind"] == "quit":
        break
    data, outbox, pipe = base64.b64decode(order["data"]), connections.get(order["id"]), pipes.get(order["id"])
    if outbox is not None:
        outbox.put(data)
    elif pipe is not None and threading.active_count() < 150:
        spawn(answer, pipe, data)
os._exit(0)
`;
