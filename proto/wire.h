// Reads MessagePack that nobody trusts, without allocating: finds where a message ends in a
// stream, then walks it token by token. Writing is left to msgpack-c's packer. Its unpacker is not
// used, because that allocates from a header's count and stops at 32 levels.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WIRE_PROTOCOL = 1, WIRE_MAX_DEPTH = 64 };

// A message's first item.
enum { WIRE_CALL = 0, WIRE_REPLY = 1, WIRE_NOTIFICATION = 2 };

// The code in a reply's error.
typedef enum {
    WIRE_OK,
    WIRE_UNKNOWN_METHOD,
    WIRE_BAD_ARGUMENT,
    WIRE_NOT_FOUND,
    WIRE_REFUSED,
    WIRE_UNAUTHORIZED,
} WireCode;

typedef enum {
    WIRE_NIL,
    WIRE_BOOL,
    WIRE_INT,
    WIRE_FLOAT,
    WIRE_TEXT, // not checked to be UTF-8
    WIRE_BYTES,
    WIRE_EXTENSION,
    WIRE_LIST,
    WIRE_MAP,
} WireType;

typedef struct {
    WireType type;
    uint32_t count;      // a list's items, a map's pairs, or the bytes at `data`
    const uint8_t *data; // TEXT, BYTES and EXTENSION; inside the input, so not NUL-terminated
    double number;       // BOOL, INT and FLOAT; integers are exact up to 2^53
} WireToken;

// What is left to read.
typedef struct {
    const uint8_t *data;
    size_t size;
} WireReader;

// Reads one token: a list or map is followed by its contents, which may still be cut short but
// cannot outnumber the bytes left. False, with a nil token, at the end or at a mistake.
bool wire_next(WireReader *reader, WireToken *token);
// Passes over one whole value.
bool wire_skip(WireReader *reader);
// Whether the token is that text, as `str` or `bin`.
bool wire_is_text(const WireToken *token, const char *text);

typedef enum { WIRE_PARTIAL, WIRE_WHOLE, WIRE_MALFORMED, WIRE_TOO_DEEP, WIRE_TOO_LARGE } WireStatus;

// Zero it for each message.
typedef struct {
    size_t size;     // bytes scanned; the message's size, once it is whole
    uint64_t values; // tokens scanned
    uint64_t owed;   // values that open lists and maps still promise
    uint32_t depth;
    uint64_t left[WIRE_MAX_DEPTH];
} WireScan;

// Looks for the end of the message that starts at `data`. While it is partial, call again with
// the same bytes and more: the scan resumes. A header that promises more than `limit` bytes is too
// large at once, and the scan can then be resumed with a higher limit.
WireStatus wire_scan(WireScan *scan, const uint8_t *data, size_t size, size_t limit);
