// A tile layer's ids, from CSV or from base64, plain or compressed. Nothing is ever unpacked past
// the size that the layer declares.
#include "import/base64.h"
#include "import/tiled.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char too_much[] = "holds more tiles than its width and height allow";
static const char too_little[] =
    "is cut short: it holds fewer tiles than its width and height need";

static bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

// Each of these returns what is wrong, or NULL.
static const char *read_csv(const char *at, uint32_t *gids, size_t count) {
    for (size_t i = 0;; i++) {
        while (is_space(*at))
            at++;
        if (!*at)
            return i == count ? NULL : too_little;
        if (i == count)
            return too_much;
        uint64_t gid = 0;
        const char *start = at;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++)
            gid = gid * 10 + (uint64_t)(*at - '0');
        if (at == start || gid > UINT32_MAX)
            return "holds something that is not a tile's id";
        gids[i] = (uint32_t)gid;
        if (*at == '.') // scripts that make maps write 1.0
            at += 1 + strspn(at + 1, "0");
        while (is_space(*at))
            at++;
        at += *at == ',';
    }
}

static const char *read_deflated(Span packed, void *out, size_t size) {
    enum { EITHER_HEADER = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK)
        return "cannot be unpacked: out of memory";
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return stream.avail_out ? too_little : NULL;
    if (status != Z_BUF_ERROR)
        return "is damaged: it is not zlib or gzip data";
    return stream.avail_in ? too_much : too_little;
}

static const char *read_zstd(Span packed, void *out, size_t size) {
    size_t got = ZSTD_decompress(out, size, packed.data, packed.size);
    if (!ZSTD_isError(got))
        return got == size ? NULL : too_little;
    if (ZSTD_getErrorCode(got) == ZSTD_error_dstSize_tooSmall)
        return too_much;
    return "is damaged or cut short: it is not whole zstd data";
}

static const char *read_binary(const char *text, const char *compression, uint32_t *gids,
                               size_t count) {
    Bytes packed = {0};
    size_t size = count * sizeof *gids;
    const char *wrong = base64_decode(text, &packed) ? NULL : "is not base64";
    if (!wrong) {
        if (!strcmp(compression, "zlib") || !strcmp(compression, "gzip"))
            wrong = read_deflated(bytes_span(&packed), gids, size);
        else if (!strcmp(compression, "zstd"))
            wrong = read_zstd(bytes_span(&packed), gids, size);
        else if (*compression)
            wrong = "has a compression that is none of zlib, gzip and zstd";
        else if (packed.size != size)
            wrong = packed.size < size ? too_little : too_much;
        else
            memcpy(gids, packed.data, size);
    }
    bytes_free(&packed);
    const uint8_t *bytes = (const uint8_t *)gids;
    for (size_t i = 0; !wrong && i < count; i++, bytes += 4)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    return wrong;
}

bool tiled_decode(const Doc *layer, const Doc *chunk, uint32_t *gids, size_t count, Error *error) {
    const char *encoding = doc_text(doc_get(layer, "encoding"), "");
    const char *text = doc_text(doc_get(chunk, "data"), "");
    const char *wrong = "has an encoding that is neither csv nor base64";
    if (doc_first(doc_get(chunk, "data")))
        wrong = "holds something that is not a tile's id";
    else if (!*encoding || !strcmp(encoding, "csv"))
        wrong = read_csv(text, gids, count);
    else if (!strcmp(encoding, "base64"))
        wrong = read_binary(text, doc_text(doc_get(layer, "compression"), ""), gids, count);
    return !wrong || error_at(error, chunk->where, "the data of layer '%s' %s",
                              doc_text(doc_get(layer, "name"), ""), wrong);
}
