"""Run work that holds the GIL, or cannot be interrupted, in another process.

A worker is a named, reusable process, which does one call at a time. A bundled program must call
`multiprocessing.freeze_support()` first.
"""

import atexit
import contextlib
import ctypes
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
import types
import uuid
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeVar

from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.streams import prepare_streams

R = TypeVar("R")
Packed = tuple[bytes, list[Any]]  # a pickle, and the arrays that travel beside it

_POLL = 0.02
_GRACE = 0.1  # seconds that a stopped call has to end by itself, which saves its process for the next call
_CHUNK = 1 << 20
_ENDINGS = ("done", "failed", "died")


class RemoteTraceback(Exception):
    """The cause of every exception that comes from a worker process: where it was raised there."""


def run_in_process(
    function: Callable[..., R], *args: Any, progress: Progress | None = None, worker: str = "work", **kwargs: Any
) -> R:
    """Return `function(*args, progress=..., **kwargs)`, a function of an importable module, from the worker's process.

    This blocks, without holding the GIL. Stages, notices and partial results reach `progress` on the calling thread.
    """
    progress = progress or Progress()
    progress.check()
    call = _pack((function, args, kwargs))
    turn = _turns.setdefault(worker, threading.Lock())
    while not turn.acquire(timeout=_POLL):
        progress.check()
    try:
        if worker not in _workers or not _workers[worker].alive:
            _workers[worker] = _Worker(worker)
        return _workers[worker].call(call, progress)
    finally:
        turn.release()


def in_processes(
    function: Callable[..., R], calls: Iterable[Sequence[Any]], processes: int, progress: Progress
) -> Generator[R, None, None]:
    """The results for each list of arguments, in order, from processes of their own. Close it to end them."""
    workers = [f"{function.__name__} {uuid.uuid4().hex}" for _ in range(processes)]
    free: queue.SimpleQueue[str] = queue.SimpleQueue()
    for worker in workers:
        free.put(worker)

    def call(arguments: Sequence[Any]) -> R:
        worker = free.get()
        try:
            return run_in_process(function, *arguments, progress=progress.part(), worker=worker)
        finally:
            free.put(worker)

    try:
        yield from in_parallel(call, calls, processes + 2)  # none waits for work
    finally:
        for worker in workers:
            shutdown(worker)


def shutdown(worker: str | None = None) -> None:
    """End one worker's process, or all. A call in progress raises `Cancelled`; a later one starts a new process."""
    for name, running in list(_workers.items()):
        if worker in (None, name):
            running.kill()


def _pack(value: object) -> Packed:
    buffers: list[pickle.PickleBuffer] = []
    return pickle.dumps(value, 5, buffer_callback=buffers.append), [buffer.raw() for buffer in buffers]


def _unpack(packed: Packed) -> Any:
    return pickle.loads(packed[0], buffers=packed[1])


def _send(pipe: Any, kind: str, packed: Packed) -> None:
    """Arrays go in pieces and uncopied, so that other threads keep running."""
    data, buffers = packed
    pipe.send((kind, [len(buffer) for buffer in buffers]))
    pipe.send_bytes(data)
    for buffer in buffers:
        for start in range(0, len(buffer), _CHUNK):
            pipe.send_bytes(buffer[start : start + _CHUNK])


def _receive(pipe: Any) -> tuple[str, Packed]:
    kind, sizes = pipe.recv()
    data, buffers = pipe.recv_bytes(), []
    for size in sizes:
        import numpy as np

        buffers.append(np.empty(size, np.uint8))
        for start in range(0, size, _CHUNK):
            pipe.recv_bytes_into(buffers[-1], start)
    return kind, (data, buffers)


class _Worker:
    """The parent's end. Two threads do all that can block, so that the caller is always free to stop."""

    def __init__(self, worker: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(self._far_end,), name=f"wvexplorer {worker}", daemon=True)
        self._inbox: queue.SimpleQueue[tuple[str, Packed]] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[tuple[str, Packed] | None] = queue.SimpleQueue()
        self._started, self._killed = threading.Event(), False
        self._reader = threading.Thread(target=self._read, name=f"{worker} process reader", daemon=True)
        self._reader.start()
        self._started.wait()

    @property
    def alive(self) -> bool:
        return self._reader.is_alive() and not self._killed

    def kill(self) -> None:
        self._killed = True
        if self._reader.is_alive() and self._process.pid:
            self._process.kill()
            self._reader.join(1)

    def call(self, call: Packed, progress: Progress) -> Any:
        self._outbox.put(("surroundings", _pack((os.getcwd(), sys.path, dict(os.environ)))))
        self._outbox.put(("call", call))
        try:
            kind, packed = self._follow(progress)
        except BaseException:
            self._stop()
            raise
        if kind == "died" and self._killed:
            raise Cancelled
        if kind == "died":
            raise UserError(
                "The work stopped unexpectedly, most likely for lack of memory; "
                "close other programs or use fewer words or texts, and try again."
            )
        if kind == "failed":
            error, trace = _unpack(packed)
            raise error from RemoteTraceback(trace)
        return _unpack(packed)

    def _follow(self, progress: Progress) -> tuple[str, Packed]:
        """Relay the reports until the call ends."""
        while True:
            if paused := progress.paused:
                self._outbox.put(("pause", _pack(None)))
            progress.check()
            if paused:
                self._outbox.put(("resume", _pack(None)))
            try:
                kind, packed = self._inbox.get(timeout=_POLL)
            except queue.Empty:
                continue
            if kind in _ENDINGS:
                return kind, packed
            if kind == "done so far":
                progress.done, progress.total = _unpack(packed)
                progress.changed()
            else:
                getattr(progress, kind)(*_unpack(packed))

    def _stop(self) -> None:
        self._outbox.put(("cancel", _pack(None)))
        deadline = time.monotonic() + _GRACE
        with contextlib.suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                if self._inbox.get(timeout=left)[0] in _ENDINGS:
                    return
        self.kill()

    def _read(self) -> None:
        # This thread starts the process, because Linux ends the child when the thread that started it ends.
        try:
            self._start()
            threading.Thread(target=self._write, name="process writer", daemon=True).start()
            while True:
                self._inbox.put(_receive(self._pipe))
        except (EOFError, OSError):
            if self._process.pid:
                self._process.kill()
                self._process.join()
        finally:
            self._outbox.put(None)
            self._inbox.put(("died", _pack(None)))

    def _start(self) -> None:
        """Hide the main script meanwhile: multiprocessing would run it again in the child."""
        with _starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
            try:
                self._process.start()
            finally:
                sys.modules["__main__"] = main
                self._far_end.close()
                self._started.set()

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            while message := self._outbox.get():
                _send(self._pipe, *message)
                del message


class _Relay(Progress):
    """The child's progress, which reports to the parent's."""

    def __init__(self, pipe: Any) -> None:
        super().__init__()
        self._pipe, self._sending, self._sent_at = pipe, threading.Lock(), 0.0

    def send(self, kind: str, *values: object) -> None:
        self.send_packed(kind, _pack(values))

    def send_packed(self, kind: str, packed: Packed) -> None:
        with self._sending:
            _send(self._pipe, kind, packed)

    def stage(self, text: str, total: float = 0) -> None:
        self.send("stage", text, total)
        super().stage(text, total)

    def changed(self) -> None:
        if self.fraction == 1 or time.monotonic() - self._sent_at > _POLL:
            self._sent_at = time.monotonic()
            self.send("done so far", self.done, self.total)

    def notice(self, text: str) -> None:
        self.send("notice", text)

    def publish(self, partial: object) -> None:
        self.send("publish", partial)


def _serve(pipe: Any) -> None:
    """The child's main function."""
    prepare_streams()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if sys.platform == "linux":  # die with the parent, even while holding the GIL; 1 is PR_SET_PDEATHSIG
        ctypes.CDLL(None).prctl(1, int(signal.SIGKILL))
    multiprocessing.current_process().daemon = False  # it may start workers of its own, which end with it
    calls: queue.SimpleQueue[tuple[Packed, _Relay]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, calls), daemon=True).start()
    while True:
        _answer(*calls.get())


def _listen(pipe: Any, calls: "queue.SimpleQueue[tuple[Packed, _Relay]]") -> None:
    relay = _Relay(pipe)
    try:
        while True:
            kind, packed = _receive(pipe)
            if kind == "surroundings":
                folder, sys.path[:], environment = _unpack(packed)
                os.chdir(folder)
                os.environ.update(environment)
            elif kind == "call":
                relay = _Relay(pipe)
                calls.put((packed, relay))
            else:
                getattr(relay, kind)()
            del packed
    finally:
        os._exit(0)


def _answer(call: Packed, relay: _Relay) -> None:
    try:
        function, args, kwargs = _unpack(call)
        kind, packed = "done", _pack(function(*args, progress=relay, **kwargs))
    except Exception as error:
        kind, trace = "failed", traceback.format_exc()
        try:
            _unpack(packed := _pack((error, trace)))
        except Exception:  # not every exception survives pickling
            stand_in = UserError(str(error)) if isinstance(error, UserError) else RuntimeError(repr(error))
            packed = _pack((stand_in, trace))
    relay.send_packed(kind, packed)


_workers: dict[str, _Worker] = {}
_turns: dict[str, threading.Lock] = {}
_starting = threading.Lock()
atexit.register(shutdown)
