// MessagePack-RPC: a message into a checked Call, and a Call's end into a reply.
#pragma once

#include "api/call.h"
#include "api/peer.h"

// A Call, with what the server needs to answer it. The Call comes first, so that a pointer to
// it is also one to the whole.
struct OpenCall {
    Call call;
    Peer *peer;
    const SchemaEntry *method;
    Span number; // as the client packed it; empty for a notification
    CallWork work;
    void *work_context;
};

// Serves one whole message of `values` tokens.
void rpc_serve(Peer *peer, Span message, uint64_t values);
// The size limit for the message that starts with these bytes.
size_t rpc_limit(const Peer *peer, Span start);
// Appends all of a notification but its one map.
void rpc_begin_notification(Bytes *out, const char *name);
// Only to a peer that expects notifications. `method` and `code` may be NULL and 0.
void rpc_notice(Peer *peer, const char *level, const char *text, const char *method, WireCode code);
