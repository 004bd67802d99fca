"""Runs a Python script many times in one process, or once on a judge's stack.

Each run gets new globals, and what it changed in the interpreter is put back. Its standard streams
are the real descriptors, so it may read and write in any way. The protocol is described in
process/protocol.rs, and a batch in program/batch.rs.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import marshal
import os
import sys
import threading
import time
from _weakref import ref
from types import CodeType, ModuleType

import banrye_probes as probes

if sys.platform != "win32":
    import resource

# Nothing for a single run.
SERVES = os.environ.pop("BANRYE_SERVE", "")
# Set where the main thread cannot have a judge's stack. These are whole pages, and less than the
# 256 MiB that Python refuses on Windows.
STACK = (256 << 20) - (64 << 10) if os.environ.pop("BANRYE_STACK", "") else 0
# Modules that are loaded before the first run if the script imports them, and restored after each.
RESTORED = """
    __future__ abc array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools json math numbers operator os pprint queue random re statistics
    string struct threading time types typing
"""
LIBRARY = (os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
STREAMS = ("stdin", "stdout", "stderr")
BUFFERED = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
REAL_EXIT = os._exit
# The globals of a function's driver, which takes the cases of a batch with no file between.
DRIVER = getattr(vars(builtins).get("banrye_call"), "__globals__", {})
# As with `python -u`.
IS_UNBUFFERED = getattr(sys.stdout, "write_through", False)


class Marker:
    """Stands in a script's globals, to show whether they have been freed."""


def execute(code: CodeType) -> tuple[int, ref[Marker]]:
    """Returns the exit status, and the marker of the script's globals."""
    script = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(script)
    names.update(__file__=PATH, __builtins__=builtins, __annotations__={}, __cached__=Marker())
    marker, status = ref(names["__cached__"]), 0
    try:
        exec(code, names)  # noqa: S102 (running the script is the point)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            status = request.code or 0
        else:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001 (it is reported below)
        # The traceback starts at the script, as if there were no server.
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    return status & 0xFF, marker


def flush(*streams: object) -> bool:
    """Returns whether all that were open could be written."""
    is_written = True
    for stream in streams:
        try:
            stream.flush()  # type: ignore[attr-defined]
        except OSError:
            is_written = False
            # Or a later run would print what it still holds.
            try:
                stream.close()  # type: ignore[attr-defined]
            except (OSError, AttributeError):
                pass
        except (AttributeError, ValueError):
            pass
    return is_written


def imported(source: bytes) -> set[str]:
    lines = (line.split() for line in source.decode().replace(";", "\n").splitlines())
    words = (words[1:] for words in lines if words[:1] in (["import"], ["from"]))
    names = " ".join(" ".join(line) for line in words).replace(",", " ").replace(".", " ").split()
    return set(names) & set(RESTORED.split())


def frames() -> int:
    """How many calls deep the caller is."""
    depth, frame = 0, sys._getframe()
    while frame.f_back:
        depth, frame = depth + 1, frame.f_back
    return depth


class Interpreter:
    """The state in which every run starts."""

    def __init__(self, code: CodeType, restored: set[str]) -> None:
        self.code, self.pid = code, os.getpid()
        self.last_script = (b"", code)
        # A copy would keep a pipe open that the script has closed.
        self.descriptors = [os.dup(number) for number in range(3) if SERVES]
        self.streams = [self.open(number) for number in range(3)]
        self.exit_status: int | None = None
        if SERVES:
            os._exit = self.exit  # type: ignore[assignment]
        modules = [__import__(name) for name in ("sys", "builtins", *restored)]
        self.saved = [(vars(module), dict(vars(module))) for module in modules]
        self.modules = set(sys.modules)
        self.path, self.arguments = sys.path[:], sys.argv[:]
        self.threads = threading.active_count()
        self.recursion_limit = sys.getrecursionlimit()
        self.depth = 0
        self.digits = getattr(sys, "get_int_max_str_digits", int)()
        self.freeze()

    @staticmethod
    def freeze() -> None:
        """The collector then looks only at what a run has made."""
        getattr(gc, "freeze", int)()

    @staticmethod
    def open(number: int) -> io.TextIOWrapper:
        mode, size = ("wb", 0 if IS_UNBUFFERED else -1) if number else ("rb", -1)
        raw = open(number, mode, size, closefd=False)  # noqa: SIM115 (it stays open)
        errors = "backslashreplace" if number == 2 else "surrogateescape"
        newline = None if sys.platform == "win32" else "\n"
        stream = io.TextIOWrapper(raw, "utf-8", errors, newline, number == 2, IS_UNBUFFERED)
        vars(sys)[STREAMS[number]] = vars(sys)[f"__{STREAMS[number]}__"] = stream
        return stream

    def exit(self, status: int) -> None:
        """Takes the place of `os._exit`. Nothing is printed after it, even if it is caught."""
        if os.getpid() != self.pid:
            REAL_EXIT(status)
        if self.exit_status is None:
            self.exit_status = status & 0xFF
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 1)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        raise SystemExit(status)

    def reopen(self, number: int) -> None:
        new = self.streams[number] = self.open(number)
        self.saved[0][1].update({STREAMS[number]: new, f"__{STREAMS[number]}__": new})

    def run(self, pipes: list[bytes]) -> int:
        """Runs the script on `pipes` or on what standard input holds. Returns its exit status."""
        for number, name in enumerate(pipes):
            pipe = os.open(name, os.O_WRONLY if number else os.O_RDONLY)
            os.dup2(pipe, number)
            os.close(pipe)
            self.reopen(number)
        if SERVES and not pipes and "handed" not in DRIVER:
            # Only a seek from the end is sure to drop what the stream had read ahead.
            self.streams[0].seek(0, os.SEEK_END)
            self.streams[0].buffer.seek(0)  # type: ignore[attr-defined]
        sys.argv, self.exit_status = self.arguments[:], None
        self.saved[0][1]["argv"] = sys.argv
        # The script runs this many calls deeper than it would alone.
        self.depth = self.depth or frames() + 2
        sys.setrecursionlimit(self.recursion_limit + self.depth)
        status, marker = execute(self.code)
        if not self.shut_down(marker):
            status = status or 120  # As Python itself reports a stream that it cannot flush.
        if os.getpid() != self.pid:
            REAL_EXIT(status)
        if SERVES:
            self.reset()
        return status if self.exit_status is None else self.exit_status

    def shut_down(self, marker: ref[Marker]) -> bool:
        """What the interpreter does at its end. Returns whether all output could be written."""
        if self.has_more_threads():
            ours = (threading.main_thread(), threading.current_thread())
            while rest := [it for it in threading.enumerate() if it not in ours and not it.daemon]:
                rest[0].join()
        atexit._run_exitfuncs()
        is_written = flush(sys.stdout, sys.stderr, self.streams[1])
        # The collector may close a file before the buffer that is in front of it.
        flush(*[it for it in vars(sys.modules["__main__"]).values() if type(it) in BUFFERED])
        self.restore_modules()
        sys.modules["__main__"] = SERVER
        has_imported = len(sys.modules) != len(self.modules) and self.unload_own_modules()
        gc.collect()
        if marker() is not None:
            # A library's cache, say that of `typing`, holds on to something of the script's.
            for holder in gc.get_referrers(marker()):
                getattr(holder, "clear", int)()
            gc.collect()
        if has_imported:
            self.freeze()
        return flush(self.streams[1], self.streams[2]) and is_written

    def has_more_threads(self) -> bool:
        return threading.active_count() > self.threads

    def unload_own_modules(self) -> bool:
        """A library stays, since NumPy cannot be loaded twice. Returns whether one was new."""
        for name in set(sys.modules) - self.modules:
            file = getattr(sys.modules[name], "__file__", None)
            if file and "-packages" not in file and not file.startswith(LIBRARY):
                del sys.modules[name]
        before, self.modules = self.modules, set(sys.modules)
        return before != self.modules

    def restore_modules(self) -> None:
        for names, saved in self.saved:
            try:
                if names == saved:
                    continue
            except ValueError:
                pass  # NumPy's arrays do not say whether they are equal.
            names.update(saved)
            for name in names.keys() - saved.keys():
                # Only the first import of a submodule puts it here.
                if f"{names['__name__']}.{name}" in sys.modules:
                    saved[name] = names[name]
                else:
                    del names[name]

    def reset(self) -> None:
        for number, stream in enumerate(self.streams):
            os.dup2(self.descriptors[number], number)
            if stream.buffer is None or stream.closed or vars(stream) or stream.encoding != "utf-8":
                self.reopen(number)
        sys.path[:] = self.path
        gc.enable()
        threading.stack_size(STACK)
        if self.digits:
            sys.set_int_max_str_digits(self.digits)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.DefaultContext)

    def run_batch(self) -> None:
        stdin, stdout, _ = self.descriptors
        batch = io.BytesIO(os.read(stdin, os.fstat(stdin).st_size))
        now = time.process_time()
        deadline = now + int(batch.readline()) / 1e6
        while now < deadline and (header := batch.readline()) and not self.has_more_threads():
            size, steps, probes.mutant[0], script_size = map(int, header.split())
            if script_size:
                # An interactive case has a batch to itself, and each brings the script again.
                if (script := batch.read(script_size)) != self.last_script[0]:
                    self.last_script = (script, compile_mutant(script))
                self.code = self.last_script[1]
            case = batch.read(size)
            if DRIVER:
                DRIVER["handed"] = case
            else:
                os.lseek(stdin, 0, os.SEEK_SET)
                os.ftruncate(stdin, os.write(stdin, case))
            probes.start(steps)
            status = self.run(case.split(b"\0")[1:3] if case[:1] == b"\0" else [])
            status = probes.OUT_OF_STEPS if probes.steps_left < 0 else status
            started, now = now, time.process_time()
            os.write(stdout, b"\0end %d %d%s\n" % (status, (now - started) * 1e6, probes.words()))
        DRIVER.pop("handed", None)


def compile_mutant(source: bytes) -> CodeType:
    try:
        return compile(source.decode(), PATH, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return compile("raise SystemExit(1)", PATH, "exec")


def peak_memory() -> int:
    """In bytes. On Windows the harness measures it."""
    if sys.platform == "win32":
        return 0
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def has_children() -> bool:
    """Orphans become this process's children. On Windows the harness looks for them."""
    if sys.platform == "win32":
        return False
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def serve(code: CodeType, restored: set[str]) -> None:
    # They have names on Windows, and elsewhere numbers. Both stay open until the process ends.
    requests = open(os.environ.get("BANRYE_REQUESTS") or 3, "rb")  # noqa: SIM115
    replies = open(os.environ.get("BANRYE_REPLIES") or 4, "wb", buffering=0)  # noqa: SIM115
    os.set_inheritable(requests.fileno(), False)
    os.set_inheritable(replies.fileno(), False)
    interpreter = Interpreter(code, restored)
    folder, size, compiled = os.getcwd(), peak_memory(), marshal.dumps(code)
    replies.write(b"ready\n")
    while length := requests.read(4):
        arguments = requests.read(int.from_bytes(length, "little")).split(b"\0")[:-1]
        pipes = arguments[1:3] if arguments[:1] == [b"BANRYE_PIPES"] else []
        del arguments[: 3 if pipes else 0]
        is_batch = arguments == [b"BANRYE_BATCH"]
        interpreter.arguments[1:] = [] if is_batch else map(os.fsdecode, arguments)
        for name in ("random", "numpy.random"):
            getattr(sys.modules.get(name), "seed", int)()
        status = 0
        if is_batch:
            interpreter.code = code
            interpreter.run_batch()
        else:
            # Code is specialized as it runs, which would move the call sites of a generator's draws.
            interpreter.code = marshal.loads(compiled)
            status = interpreter.run(pipes)
        getattr(sys.modules.get("sitecustomize"), "banrye_reset", int)()
        os.chdir(folder)
        is_tainted = interpreter.has_more_threads() or has_children()
        replies.write(b"end %d 0 %d %d\n" % (status << 8, peak_memory() - size, is_tainted))


def main() -> None:
    status = 1
    try:
        with open(PATH, "rb") as file:
            source = file.read()
        code = compile(source, PATH, "exec", dont_inherit=True)
        if SERVES:
            serve(code, imported(source))
        else:
            status = Interpreter(code, set()).run([])
    finally:
        REAL_EXIT(status)


def main_on_reserved_stack() -> None:
    """Windows commits all of a stack that `threading` asks for, though little of it is ever used.

    Returns only if there is no other way.
    """
    if sys.platform == "win32" and sys.implementation.name == "cpython":
        try:
            import ctypes
        except ImportError:
            return

        def start(_: object) -> None:
            # A thread that Python has not started counts as a daemon, as would those that it starts.
            vars(threading.current_thread()).update(_daemonic=False, _name="MainThread")
            main()

        is_a_reservation, for_ever = 0x10000, -1
        entry = ctypes.WINFUNCTYPE(None, ctypes.c_void_p)(start)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateThread.restype = ctypes.c_void_p
        size = ctypes.c_size_t(STACK)
        if thread := kernel.CreateThread(None, size, entry, None, is_a_reservation, None):
            kernel.WaitForSingleObject(ctypes.c_void_p(thread), for_ever)


sys.argv.pop(0)
NAME = sys.argv[0]
PATH = os.path.abspath(NAME)
sys.path[0] = os.getcwd()
# Some interpreters empty a module that nothing refers to.
SERVER = sys.modules["__main__"]
if STACK:
    threading.stack_size(STACK)
    main_on_reserved_stack()
    THREAD = threading.Thread(target=main, name="MainThread")
    THREAD.start()
    THREAD.join()
else:
    main()
