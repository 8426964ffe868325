"""Why a call failed."""

from enum import IntEnum


class Code(IntEnum):
    """The server's error codes. Negative ones come from this library."""

    TIMED_OUT = -2
    DISCONNECTED = -1
    UNKNOWN_METHOD = 1
    BAD_ARGUMENT = 2
    NOT_FOUND = 3
    REFUSED = 4
    UNAUTHORIZED = 5


class MenaceError(Exception):
    """`code` is one of Code, or a number that a newer server has added."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
