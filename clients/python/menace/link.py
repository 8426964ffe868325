"""What carries a client's MessagePack. Its failures are OSError."""

import errno
import os
import selectors
import socket
from abc import ABC, abstractmethod
from typing import Any

import msgpack

MAX_MESSAGE_BYTES = 256 << 20
MAX_UNSENT_BYTES = 128 << 20
READ_BYTES = 1 << 20


class Messages(ABC):
    def __init__(self) -> None:
        self._reader = msgpack.Unpacker(max_buffer_size=MAX_MESSAGE_BYTES, strict_map_key=False)

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def send(self, message: bytes) -> None:
        """A failure shows in `receive`, after whatever the server said last."""

    @abstractmethod
    def receive(self, timeout: float) -> None:
        """Waits up to `timeout` seconds for bytes, and takes in those that have come."""

    def next_message(self) -> list[Any] | None:
        try:
            message = self._reader.unpack()
        except msgpack.OutOfData:
            return None
        except (ValueError, TypeError):
            message = None
        if isinstance(message, list) and (len(message), message[:1]) in ((4, [1]), (3, [2])):
            return message
        raise OSError("the reply is not Menace's protocol: is this the right port?")

    def _feed(self, data: bytes) -> None:
        try:
            self._reader.feed(data)
        except msgpack.BufferFull:
            raise OSError("the server sent a message that is too large") from None


class Link(Messages):
    """One TCP connection that never blocks."""

    def __init__(self, family: int, address: Any) -> None:
        super().__init__()
        self._unsent = bytearray()
        self._socket = socket.socket(family, socket.SOCK_STREAM)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)
        self._open = False
        status = self._socket.connect_ex(address)
        self._error = 0 if status in (errno.EINPROGRESS, errno.EWOULDBLOCK) else status

    def close(self) -> None:
        self._selector.close()
        self._socket.close()

    def send(self, message: bytes) -> None:
        self._unsent += message
        self._flush()

    def receive(self, timeout: float) -> None:
        if not self._open and self._error:
            raise OSError(self._error, os.strerror(self._error))
        if len(self._unsent) > MAX_UNSENT_BYTES:
            raise OSError("the server is not reading")
        writing = selectors.EVENT_WRITE if self._unsent else 0
        self._selector.modify(self._socket, selectors.EVENT_READ | writing)
        if not self._selector.select(timeout):
            return
        if not self._open:
            self._error = self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
            self._open = not self._error
            if self._error:
                raise OSError(self._error, os.strerror(self._error))
        self._flush()
        try:
            data = self._socket.recv(READ_BYTES)
            if not data:
                raise OSError("the server closed the connection")
            self._feed(data)
        except BlockingIOError:
            pass

    def _flush(self) -> None:
        if self._open and self._unsent:
            try:
                del self._unsent[:self._socket.send(self._unsent)]
            except OSError:
                pass
