"""A client whose world runs inside this process, in libmenace."""

import ctypes
import os
import weakref
from enum import IntEnum
from functools import cache

from .client import Client, State
from .errors import Code, MenaceError
from .link import READ_BYTES, Messages
from .sidecar import Path

ERROR_BYTES = 1024
LONGEST_WAIT_SECONDS = 0.25  # Python sees no signal while the library waits


class Ticking(IntEnum):
    ON_STEP = 0  # only the `step` call runs ticks
    IN_LOOP = 1  # by the clock, inside `poll` and `call`
    ON_THREAD = 2  # by the clock, on a thread of the world's own


class _Options(ctypes.Structure):
    _fields_ = [("seed", ctypes.c_uint64), ("ticking", ctypes.c_int32),
                ("threads", ctypes.c_int32), ("log_bytes", ctypes.c_size_t),
                ("pack", ctypes.c_char_p), ("pack_size", ctypes.c_size_t),
                ("callbacks", ctypes.c_void_p * 6)]


@cache
def _load(path: str) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(path)
    except OSError as error:
        raise MenaceError(Code.DISCONNECTED, f"cannot load {path}: {error}. "
                          "Install Menace, or set MENACE_LIBRARY to its path.") from None
    world, data, size = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t
    for name, result, arguments in [
            ("open", world, [data, ctypes.POINTER(_Options), data, size]),
            ("send", None, [world, data, size]),
            ("receive", size, [world, data, size]),
            ("wait", ctypes.c_bool, [world, ctypes.c_double]),
            ("error", data, [world]),
            ("log", size, [world, data, size]),
            ("close", None, [world])]:
        function = getattr(library, f"menace_local_{name}")
        function.restype, function.argtypes = result, arguments
    return library


class _LocalLink(Messages):
    def __init__(self, library: ctypes.CDLL, name: bytes, options: _Options) -> None:
        super().__init__()
        self._library = library
        self._buffer = ctypes.create_string_buffer(READ_BYTES)
        self._world = library.menace_local_open(name, options, self._buffer, ERROR_BYTES)
        if not self._world:
            raise MenaceError(Code.DISCONNECTED, self._buffer.value.decode(errors="replace"))
        self._close = weakref.finalize(self, library.menace_local_close, self._world)

    def close(self) -> None:
        self._close()

    def send(self, message: bytes) -> None:
        self._library.menace_local_send(self._world, message, len(message))

    def receive(self, timeout: float) -> None:
        if timeout > 0:
            self._library.menace_local_wait(self._world, min(timeout, LONGEST_WAIT_SECONDS))
        taken = 0
        while taken < 16 * READ_BYTES and (
                size := self._library.menace_local_receive(self._world, self._buffer, READ_BYTES)):
            self._feed(ctypes.string_at(self._buffer, size))
            taken += size
        if not taken and (cause := self._library.menace_local_error(self._world)):
            raise OSError(cause.decode(errors="replace"))

    def log(self, most_bytes: int) -> bytes:
        buffer = ctypes.create_string_buffer(most_bytes)
        return ctypes.string_at(buffer, self._library.menace_local_log(
            self._world, buffer, most_bytes))


class Local(Client):
    """Opens a world, with no server and no socket. If that fails, MenaceError says why.

    `world` is a pack, as a path or as bytes. One whose level is `rows` may also be a file, a
    folder or a built-in name. `library` defaults to $MENACE_LIBRARY, and then to the system's.
    """

    def __init__(self, world: Path | bytes, *, seed: int = 1, ticking: Ticking = Ticking.IN_LOOP,
                 threads: int = 1, log_bytes: int = 8 << 20, library: Path | None = None,
                 timeout: float = 30.0) -> None:
        pack = world if isinstance(world, bytes) else None
        path = library or os.environ.get("MENACE_LIBRARY")
        self._local = _LocalLink(
            _load(os.fspath(path or ("menace.dll" if os.name == "nt" else "libmenace.so"))),
            b"the pack" if pack is not None else os.fsencode(world),
            _Options(seed, ticking, threads, log_bytes, pack, len(pack or b"")))
        super().__init__(timeout=timeout)

    def log(self, most_bytes: int = 1 << 20) -> bytes:
        """As much of the last two minutes as fits, for `menace session`; empty if none does."""
        return b"" if self.state is State.CLOSED else self._local.log(most_bytes)

    def _find_server(self, host: str, port: int) -> None:
        self._place = "the local world"

    def _open_link(self) -> Messages:
        return self._local

    def _lose(self, cause: str) -> None:
        self._drop(cause, State.CLOSED)
