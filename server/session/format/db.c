#include "session/format/db.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

// The quick level keeps up with a large world, and the other saves a little more.
enum { PACK_LEVEL = 3, QUICK_PACK_LEVEL = 1, QUICK_PACK_BYTES = 4 << 20 };

void db_fail(Db *db, const char *format, ...) {
    if (db->failed)
        return;
    db->failed = true;
    va_list args;
    va_start(args, format);
    vsnprintf(db->error.message, sizeof db->error.message, format, args);
    va_end(args);
}

static bool check(Db *db, int code) {
    bool fine = code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE;
    if (!fine)
        db_fail(db, "%s", sqlite3_errmsg(db->sqlite));
    return fine;
}

Db *db_open(const char *path, const char *options) {
    Db *db = memory_new(1, sizeof *db);
    Bytes uri = {0};
    bytes_printf(&uri, !path          ? "file::memory:"
                       : *path == '/' ? "file://"
                       : *path == ':' ? "file:./"
                                      : "file:");
    for (const char *c = path; c && *c; c++)
        bytes_printf(&uri, strchr("%?#", *c) ? "%%%02x" : "%c", *c);
    bytes_printf(&uri, "?%s", options);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    check(db, sqlite3_open_v2(bytes_text(&uri), &db->sqlite, flags, NULL));
    bytes_free(&uri);
    return db;
}

void db_forget_statements(Db *db) {
    for (size_t i = 0; i < db->statements.count; i++)
        sqlite3_finalize(db->statements.items[i].row);
    LIST_FREE(db->statements);
}

void db_close(Db *db) {
    if (!db)
        return;
    db_forget_statements(db);
    sqlite3_close(db->sqlite);
    ZSTD_freeCCtx(db->packer);
    ZSTD_freeDCtx(db->unpacker);
    free(db);
}

static Row *prepare(Db *db, const char *sql) {
    if (db->failed)
        return NULL;
    for (size_t i = 0; i < db->statements.count; i++) {
        if (db->statements.items[i].sql == sql) {
            sqlite3_reset(db->statements.items[i].row);
            return db->statements.items[i].row;
        }
    }
    Row *row = NULL;
    if (check(db, sqlite3_prepare_v3(db->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &row, NULL)))
        LIST_PUSH(db->statements, (Statement){sql, row});
    return row;
}

static Row *start(Db *db, const char *sql, const char *types, va_list args) {
    Row *row = prepare(db, sql);
    for (int i = 1; row && *types; i++, types++) {
        if (*types == 't') {
            check(db, sqlite3_bind_text(row, i, va_arg(args, const char *), -1, SQLITE_STATIC));
        } else if (*types == 'b') {
            Span blob = va_arg(args, Span);
            check(db, sqlite3_bind_blob64(row, i, blob.data, blob.size, SQLITE_STATIC));
        } else {
            int64_t value = *types == 'i' ? va_arg(args, int64_t) : (int64_t)va_arg(args, uint32_t);
            check(db, *types == 'n' && !value ? sqlite3_bind_null(row, i)
                                              : sqlite3_bind_int64(row, i, value));
        }
    }
    return row;
}

Row *db_query(Db *db, const char *sql, const char *types, ...) {
    va_list args;
    va_start(args, types);
    Row *row = start(db, sql, types, args);
    va_end(args);
    return row;
}

bool db_next(Db *db, Row *row) {
    if (db->failed)
        return false;
    int code = sqlite3_step(row);
    return check(db, code) && code == SQLITE_ROW;
}

int64_t db_run(Db *db, const char *sql, const char *types, ...) {
    va_list args;
    va_start(args, types);
    Row *row = start(db, sql, types, args);
    va_end(args);
    int64_t value = db_next(db, row) ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_reset(row);
    return value;
}

void db_script(Db *db, const char *sql) {
    if (!db->failed)
        check(db, sqlite3_exec(db->sqlite, sql, NULL, NULL, NULL));
}

bool db_finish(Db *db, Error *error) {
    for (size_t i = 0; i < db->statements.count; i++)
        sqlite3_reset(db->statements.items[i].row);
    if (!db->failed)
        return true;
    db->failed = false;
    return error_set(error, "%s", db->error.message);
}

uint32_t db_u32(Row *row, int column) {
    int64_t value = sqlite3_column_int64(row, column);
    return value < 0 ? 0 : value > UINT32_MAX ? UINT32_MAX : (uint32_t)value;
}

const char *db_text(Row *row, int column, const char *fallback) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return !text ? fallback : text_is_utf8(text, strlen(text)) ? text : "?";
}

Span db_pack(Db *db, Span plain, Bytes *out) {
    if (!db->packer) {
        db->packer = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(db->packer, ZSTD_c_checksumFlag, 1);
    }
    ZSTD_CCtx_setParameter(db->packer, ZSTD_c_compressionLevel,
                           plain.size < QUICK_PACK_BYTES ? PACK_LEVEL : QUICK_PACK_LEVEL);
    out->size = 0;
    size_t room = ZSTD_compressBound(plain.size);
    size_t size = ZSTD_compress2(db->packer, bytes_extend(out, room), room, plain.data, plain.size);
    if (plain.size > DB_MAX_BLOB_BYTES || ZSTD_isError(size))
        db_fail(db, "a part of %zu bytes is too large to store", plain.size);
    out->size = db->failed ? 0 : size;
    return bytes_span(out);
}

uint64_t db_unpacked_size(Row *row, int column) {
    const void *blob = sqlite3_column_blob(row, column);
    unsigned long long size =
        ZSTD_getFrameContentSize(blob, (size_t)sqlite3_column_bytes(row, column));
    return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? 0 : size;
}

bool db_unpack(Db *db, Row *row, int column, Bytes *out) {
    if (!db->unpacker)
        db->unpacker = ZSTD_createDCtx();
    const void *blob = sqlite3_column_blob(row, column);
    size_t blob_size = (size_t)sqlite3_column_bytes(row, column);
    // Zstandard's own error values are above the limit too.
    unsigned long long size = ZSTD_getFrameContentSize(blob, blob_size);
    out->size = 0;
    if (db_unpacked_size(row, column) > DB_MAX_BLOB_BYTES)
        db_fail(db, "its '%s' data would unpack to more than %d MiB",
                sqlite3_column_name(row, column), DB_MAX_BLOB_BYTES >> 20);
    else if (size > DB_MAX_BLOB_BYTES ||
             ZSTD_decompressDCtx(db->unpacker, bytes_extend(out, size + 1), size, blob,
                                 blob_size) != size)
        db_fail(db, "its '%s' data does not unpack", sqlite3_column_name(row, column));
    out->size = db->failed ? 0 : size;
    return !db->failed;
}
