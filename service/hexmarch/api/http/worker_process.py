"""What runs in a worker: pickled jobs come on standard input, and replies go to its output."""

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any

import psutil
from starlette.exceptions import HTTPException

from hexmarch.errors import Stale, as_refusal

_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
"""Windows has classes of priority, and other systems niceness."""
JobReply = tuple[type[Exception] | None, Any]
"""None and a job's result, or else the class of what it raised and that exception's attributes."""


def serve(preload: list[str]) -> None:
    """Import these modules, send this process's id, and then the reply to each job."""
    # Ctrl-C reaches the whole process group, and the server wants its jobs finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        psutil.Process().nice(_LOW_PRIORITY)
    gc.set_threshold(20_000)
    incoming, outgoing = _detach_stream(0, "rb"), _detach_stream(1, "wb")
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    for module in preload:
        import_module(module)
    gc.freeze()
    send(outgoing, os.getpid())
    while True:
        send(outgoing, attempt(jobs.get()))


def send(pipe: IO[bytes], value: Any) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _detach_stream(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to a new descriptor, so that nothing else reads or prints to it."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _listen(incoming: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        # The server has gone, so exit even in the middle of a job.
        os._exit(0)


def attempt(job: bytes) -> JobReply:
    """Call a pickled function that takes no arguments."""
    try:
        return None, pickle.loads(job)()
    except Exception as error:
        raised = error if isinstance(error, HTTPException | Stale) else as_refusal(error)
        # Pickle would call the exception's class with the wrong arguments.
        return type(raised), vars(raised)


if __name__ == "__main__":
    serve(sys.argv[1:])
