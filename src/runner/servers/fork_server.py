"""The fork server for Python: compiles a script and loads its imports once, then forks per run.

The protocol is described in process/protocol.rs. It imports little, because a small process forks fast.
"""

import _io
import atexit
import builtins
import gc
import os
import sys

REQUESTS, REPLIES = 3, 4
PEAK_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
# Modules that do nothing when imported, and keep nothing that a fork would spoil.
PRELOADED = """
    abc array bisect cmath collections copy dataclasses datetime decimal enum fractions functools
    heapq io itertools json math numbers numpy operator pathlib pprint queue random re statistics
    string struct threading time types typing
"""
# Set where the main thread cannot have a judge's stack.
STACK = int(os.environ.pop("BANRYE_STACK", "0"))
GENERATOR = type(item for item in range(0))


def preload(source: bytes) -> None:
    for line in source.decode().replace(";", "\n").splitlines():
        words = line.replace(",", " ").replace(".", " ").split()
        if words and words[0] in ("import", "from"):
            for name in words[1:]:
                if name in PRELOADED.split():
                    try:
                        __import__(name)
                    except ImportError:
                        pass  # The script will meet this itself.


def receive(length: int) -> bytes:
    data = b""
    while len(data) < length:
        more = os.read(REQUESTS, length - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def orphans_remain() -> bool:
    """Orphans become this process's children, so any child that is left is one."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def serve() -> bytes:
    """Returns only in a child, with its request."""
    os.set_inheritable(REQUESTS, False)
    os.set_inheritable(REPLIES, False)
    os.write(REPLIES, b"ready\n")
    while True:
        request = receive(int.from_bytes(receive(4), "little"))
        child = os.fork()
        if child == 0:
            return request
        os.write(REPLIES, b"pid %d\n" % child)
        _, status, usage = os.wait4(child, 0)
        microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
        facts = (status, microseconds, usage.ru_maxrss * PEAK_MEMORY_UNIT, orphans_remain())
        os.write(REPLIES, b"end %d %d %d %d\n" % facts)


def run_in_thread() -> None:
    """Raises what the script does."""
    raised: list[BaseException] = []

    def run() -> None:
        try:
            exec(CODE, vars(SCRIPT))  # noqa: S102 (running the script is the point)
        except BaseException as error:  # noqa: BLE001 (it is raised again below)
            raised.append(error)

    thread = sys.modules["threading"].Thread(target=run, name="MainThread")
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


def needs_finalizing() -> bool:
    """Whether anyone could tell if the interpreter's slow shutdown were skipped."""
    threading = sys.modules.get("threading")
    if not CAN_FREEZE or atexit._ncallbacks() != EXIT_HOOKS:
        return True
    if threading and threading.active_count() > 1:
        return True
    made_by_script = gc.get_objects()
    kinds = {kind for kind in set(map(type, made_by_script)) if hasattr(kind, "__del__")}
    kinds.discard(GENERATOR)
    return bool(kinds) and not all(is_input(it) for it in made_by_script if type(it) in kinds)


def is_input(thing: object) -> bool:
    return isinstance(thing, _io._IOBase) and (thing.closed or not thing.writable())


def leave_quickly(status: int) -> None:
    """Returns if the interpreter has to shut down in its own way."""
    try:
        if not needs_finalizing():
            for stream in (sys.stdout, sys.__stdout__, sys.stderr):
                if stream is not None:
                    stream.flush()
            os._exit(status & 0xFF)
    except (OSError, ValueError, AttributeError):
        pass
    if CAN_FREEZE:
        # Shutting down flushes a stream that the script has set aside only by collecting it.
        gc.unfreeze()


# Waiting for a child needs this, and the script must not stand in its way on the path.
__import__("resource")
NAME = sys.argv[1]
PATH = os.path.abspath(NAME)
with open(PATH, "rb") as file:
    SOURCE = file.read()
CODE = compile(SOURCE, PATH, "exec", dont_inherit=True)
if STACK:
    __import__("threading").stack_size(STACK)
sys.path[0] = os.getcwd()
preload(SOURCE)

# Some interpreters empty a module that nothing refers to.
SERVER = sys.modules["__main__"]
SCRIPT = sys.modules["__main__"] = type(sys)("__main__")
vars(SCRIPT).update(__file__=PATH, __builtins__=builtins, __cached__=None, __annotations__={})
# The script runs this many calls deeper than it would alone.
sys.setrecursionlimit(sys.getrecursionlimit() + (5 if STACK else 2))
CAN_FREEZE = hasattr(gc, "freeze")
EXIT_HOOKS = CAN_FREEZE and atexit._ncallbacks()
if CAN_FREEZE:
    # The collector then leaves the server's objects alone, so their pages stay shared.
    gc.freeze()

sys.argv = [NAME, *map(os.fsdecode, serve().split(b"\0")[:-1])]
try:
    if STACK:
        run_in_thread()
    else:
        exec(CODE, vars(SCRIPT))  # noqa: S102 (running the script is the point)
except SystemExit as request:
    if request.code is None or isinstance(request.code, int):
        leave_quickly(request.code or 0)
    raise
except BaseException as error:  # noqa: BLE001 (it is reported below)
    # The traceback starts at the script, as if there were no server.
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is vars(SERVER):
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    leave_quickly(1)
    sys.exit(1)
leave_quickly(0)
