// SQLite as session files use it: cached statements, one error for a run of calls, and blobs that
// are compressed and checksummed.
#pragma once

#include "base/doc.h"
#include "base/list.h"

#include <sqlite3.h>

// The largest that a blob may be once it is unpacked.
enum { DB_MAX_BLOB_BYTES = 512 << 20 };

typedef sqlite3_stmt Row;

typedef struct {
    const char *sql;
    Row *row;
} Statement;

typedef struct {
    sqlite3 *sqlite;
    LIST(Statement) statements;
    // After a failure, calls do nothing and find no rows, until db_finish reports it.
    bool failed;
    Error error;
    struct ZSTD_CCtx_s *packer;
    struct ZSTD_DCtx_s *unpacker;
} Db;

// `path` is taken as a file's name whatever it looks like, and NULL is a database in memory.
// `options` are those of an SQLite URI, such as "mode=ro". Check the outcome with db_finish.
Db *db_open(const char *path, const char *options);
void db_close(Db *db);

// Starts a statement, which is cached by the address of `sql`. Each letter of `types` binds one
// argument: u a uint32_t, n one that is NULL if 0, i an int64_t, t text or NULL, b a Span.
// Text and spans must last until the rows have been read.
Row *db_query(Db *db, const char *sql, const char *types, ...);
bool db_next(Db *db, Row *row);
// Runs a statement that gives no rows, or one row, whose first column is returned; else 0.
int64_t db_run(Db *db, const char *sql, const char *types, ...);
// Runs any number of statements, uncached.
void db_script(Db *db, const char *sql);
// Empties the cache, which must be done before any `sql` that it has met is freed.
void db_forget_statements(Db *db);
void db_fail(Db *db, const char *format, ...) PRINTF_LIKE(2, 3);
// Ends the statements that are under way. False if anything has failed since it was last called.
bool db_finish(Db *db, Error *error);

// Columns, made safe: a number out of range is clamped, and text that is not UTF-8 is "?".
uint32_t db_u32(Row *row, int column);
const char *db_text(Row *row, int column, const char *fallback);

// Compresses into `out`, and returns its span.
Span db_pack(Db *db, Span plain, Bytes *out);
// What a column's blob says that it unpacks to; 0 if it does not say.
uint64_t db_unpacked_size(Row *row, int column);
// Replaces `out` with a column's unpacked blob.
bool db_unpack(Db *db, Row *row, int column, Bytes *out);
