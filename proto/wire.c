#include "wire.h"

#include <string.h>

typedef enum { AS_COUNT, AS_UNSIGNED, AS_SIGNED, AS_FLOAT } Meaning;

// A format whose first byte is followed by a big-endian number of `width` bytes.
typedef struct {
    WireType type;
    uint8_t width;
    Meaning meaning;
} Format;

enum { FIRST_FORMAT = 0xc0, NEVER_USED = 0xc1, TRUE_BYTE = 0xc3, FIRST_FIXED_EXTENSION = 0xd4 };

static const Format formats[32] = {
    {WIRE_NIL, 0, AS_COUNT},       {WIRE_NIL, 0, AS_COUNT},       {WIRE_BOOL, 0, AS_COUNT},
    {WIRE_BOOL, 0, AS_COUNT},      {WIRE_BYTES, 1, AS_COUNT},     {WIRE_BYTES, 2, AS_COUNT},
    {WIRE_BYTES, 4, AS_COUNT},     {WIRE_EXTENSION, 1, AS_COUNT}, {WIRE_EXTENSION, 2, AS_COUNT},
    {WIRE_EXTENSION, 4, AS_COUNT}, {WIRE_FLOAT, 4, AS_FLOAT},     {WIRE_FLOAT, 8, AS_FLOAT},
    {WIRE_INT, 1, AS_UNSIGNED},    {WIRE_INT, 2, AS_UNSIGNED},    {WIRE_INT, 4, AS_UNSIGNED},
    {WIRE_INT, 8, AS_UNSIGNED},    {WIRE_INT, 1, AS_SIGNED},      {WIRE_INT, 2, AS_SIGNED},
    {WIRE_INT, 4, AS_SIGNED},      {WIRE_INT, 8, AS_SIGNED},      {WIRE_EXTENSION, 0, AS_COUNT},
    {WIRE_EXTENSION, 0, AS_COUNT}, {WIRE_EXTENSION, 0, AS_COUNT}, {WIRE_EXTENSION, 0, AS_COUNT},
    {WIRE_EXTENSION, 0, AS_COUNT}, {WIRE_TEXT, 1, AS_COUNT},      {WIRE_TEXT, 2, AS_COUNT},
    {WIRE_TEXT, 4, AS_COUNT},      {WIRE_LIST, 2, AS_COUNT},      {WIRE_LIST, 4, AS_COUNT},
    {WIRE_MAP, 2, AS_COUNT},       {WIRE_MAP, 4, AS_COUNT},
};

static double float_from_bits(uint64_t bits, int width) {
    if (width == 4) {
        uint32_t low = (uint32_t)bits;
        float single;
        memcpy(&single, &low, sizeof single);
        return single;
    }
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static double signed_from_bits(uint64_t bits, int width) {
    uint64_t sign = (uint64_t)1 << (8 * width - 1);
    return bits & sign ? -(double)((~bits & (sign - 1)) + 1) : (double)bits;
}

static size_t read_long_header(const uint8_t *data, size_t size, WireToken *token) {
    Format format = formats[data[0] - FIRST_FORMAT];
    size_t header = 1 + (size_t)format.width + (format.type == WIRE_EXTENSION);
    if (size < header)
        return 0;
    uint64_t bits = 0;
    for (int i = 1; i <= format.width; i++)
        bits = bits << 8 | data[i];
    token->type = format.type;
    if (format.width == 0 && format.type == WIRE_EXTENSION)
        token->count = 1u << (data[0] - FIRST_FIXED_EXTENSION);
    else if (format.width == 0)
        token->number = data[0] == TRUE_BYTE;
    else if (format.meaning == AS_COUNT)
        token->count = (uint32_t)bits;
    else if (format.meaning == AS_UNSIGNED)
        token->number = (double)bits;
    else if (format.meaning == AS_SIGNED)
        token->number = signed_from_bits(bits, format.width);
    else
        token->number = float_from_bits(bits, format.width);
    return header;
}

// Returns the header's size, or 0 if it is cut short. There is at least one byte.
static size_t read_header(const uint8_t *data, size_t size, WireToken *token) {
    uint8_t first = data[0];
    *token = (WireToken){WIRE_NIL, 0, NULL, 0};
    if (first < 0x80 || first >= 0xe0) {
        token->type = WIRE_INT;
        token->number = first < 0x80 ? first : first - 256;
    } else if (first < 0xa0) {
        token->type = first < 0x90 ? WIRE_MAP : WIRE_LIST;
        token->count = first & 0x0f;
    } else if (first < FIRST_FORMAT) {
        token->type = WIRE_TEXT;
        token->count = first & 0x1f;
    } else {
        return read_long_header(data, size, token);
    }
    return 1;
}

static uint64_t children_of(const WireToken *token) {
    return token->type == WIRE_MAP    ? (uint64_t)token->count * 2
           : token->type == WIRE_LIST ? token->count
                                      : 0;
}

static uint64_t payload_of(const WireToken *token) {
    return token->type == WIRE_MAP || token->type == WIRE_LIST ? 0 : token->count;
}

bool wire_next(WireReader *reader, WireToken *token) {
    size_t header = reader->size && reader->data[0] != NEVER_USED
                        ? read_header(reader->data, reader->size, token)
                        : 0;
    if (!header || payload_of(token) + children_of(token) > reader->size - header) {
        *token = (WireToken){WIRE_NIL, 0, NULL, 0};
        reader->size = 0;
        return false;
    }
    size_t size = header + (size_t)payload_of(token);
    token->data = reader->data + header;
    reader->data += size;
    reader->size -= size;
    return true;
}

// The whole size of a number, a short text or the like, which its first byte gives; otherwise 0.
// Most values are of these formats, and can be skipped without decoding them.
static size_t plain_size(uint8_t first) {
    static const uint8_t sizes[32] = {1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 5, 9, 2, 3, 5, 9, 2, 3, 5, 9};
    if (first < 0x80 || first >= 0xe0)
        return 1;
    return first >= FIRST_FORMAT ? sizes[first - FIRST_FORMAT]
           : first >= 0xa0       ? 1 + (size_t)(first & 0x1f)
                                 : 0;
}

// Skips up to `most` fixed-size values, within the first `size` bytes. Returns how many.
static uint64_t skip_plain(const uint8_t *data, size_t size, size_t *at, uint64_t most) {
    size_t here = *at, step;
    uint64_t count = 0;
    while (count < most && here < size && (step = plain_size(data[here])) && step <= size - here) {
        // In a run of one format, such as a list of ids, the stride is known before each load.
        uint8_t format = data[here];
        do {
            here += step;
            count++;
        } while (count < most && step <= size - here && data[here] == format);
    }
    *at = here;
    return count;
}

bool wire_skip(WireReader *reader) {
    WireToken token;
    for (uint64_t left = 1; left > 0; left = left - 1 + children_of(&token)) {
        size_t passed = 0;
        left -= skip_plain(reader->data, reader->size, &passed, left - 1);
        if (passed)
            *reader = (WireReader){reader->data + passed, reader->size - passed};
        if (!wire_next(reader, &token))
            return false;
    }
    return true;
}

bool wire_is_text(const WireToken *token, const char *text) {
    return (token->type == WIRE_TEXT || token->type == WIRE_BYTES) &&
           token->count == strlen(text) && memcmp(token->data, text, token->count) == 0;
}

WireStatus wire_scan(WireScan *scan, const uint8_t *data, size_t size, size_t limit) {
    while (scan->values == 0 || scan->depth > 0) {
        // The last of a list, and anything near the limit, are left to the full checks below.
        if (scan->depth > 0 && scan->owed < limit) {
            size_t room = limit - (size_t)scan->owed;
            uint64_t *left = &scan->left[scan->depth - 1];
            uint64_t passed = skip_plain(data, size < room ? size : room, &scan->size, *left - 1);
            *left -= passed;
            scan->owed -= passed;
            scan->values += passed;
        }
        if (scan->size == size)
            return WIRE_PARTIAL;
        if (data[scan->size] == NEVER_USED)
            return WIRE_MALFORMED;
        WireToken token;
        size_t header = read_header(data + scan->size, size - scan->size, &token);
        if (!header)
            return WIRE_PARTIAL;

        // Each value that is still owed will take a byte at least.
        uint64_t children = children_of(&token);
        uint64_t owed = scan->owed - (scan->depth > 0) + children;
        uint64_t end = (uint64_t)scan->size + header + payload_of(&token);
        if (end + owed > limit)
            return WIRE_TOO_LARGE;
        if (children && scan->depth == WIRE_MAX_DEPTH)
            return WIRE_TOO_DEEP;
        if (end > size)
            return WIRE_PARTIAL;

        scan->size = (size_t)end;
        scan->owed = owed;
        scan->values++;
        if (scan->depth > 0)
            scan->left[scan->depth - 1]--;
        if (children)
            scan->left[scan->depth++] = children;
        while (scan->depth > 0 && scan->left[scan->depth - 1] == 0)
            scan->depth--;
    }
    return WIRE_WHOLE;
}
