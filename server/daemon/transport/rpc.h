// MessagePack-RPC: a message into a checked Call, and a Call's end into a reply.
#pragma once

#include "api/call.h"
#include "daemon/transport/connection.h"

// A Call, with what the server needs to answer it. The Call comes first, so that a pointer to
// it is also one to the whole.
struct OpenCall {
    Call call;
    Connection *connection;
    const SchemaEntry *method;
    Span number; // as the client packed it; empty for a notification
    CallWork work;
    void *work_context;
    double work_s;
};

// Serves one whole message of `values` tokens.
void rpc_serve(Connection *connection, Span message, uint64_t values);
// The size limit for the message that starts with these bytes.
size_t rpc_limit(const Connection *connection, Span start);
// Appends all of a notification but its one map.
void rpc_begin_notification(Bytes *out, const char *name);
// Only to a connection that expects notifications. `method` and `code` may be NULL and 0.
void rpc_notice(Connection *connection, const char *level, const char *text, const char *method,
                WireCode code);
