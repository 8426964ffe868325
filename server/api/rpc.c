#include "api/rpc.h"

#include "api/frames.h"
#include "api/methods.h"
#include "base/assert.h"
#include "base/doc_pack.h"
#include "base/packer.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_METHOD_SHOWN = 64 };

typedef struct {
    Span number; // empty for a notification
    Span method;
    Span params;
} Envelope;

static bool is_number(const WireToken *token) {
    return token->type == WIRE_INT || token->type == WIRE_FLOAT;
}

// The message may be cut short after its method's name.
static bool open_envelope(Span message, Envelope *envelope) {
    WireReader reader = {message.data, message.size};
    WireToken list, type, token;
    if (!wire_next(&reader, &list) || !wire_next(&reader, &type) || !is_number(&type))
        return false;
    *envelope = (Envelope){.number = {reader.data, 0}};
    if (type.number == WIRE_CALL && list.count == 4) {
        if (!wire_next(&reader, &token) || !is_number(&token))
            return false;
        envelope->number.size = (size_t)(reader.data - envelope->number.data);
    } else if (type.number != WIRE_NOTIFICATION || list.count != 3) {
        return false;
    }
    if (!wire_next(&reader, &token) || (token.type != WIRE_TEXT && token.type != WIRE_BYTES))
        return false;
    envelope->method = (Span){token.data, token.count};
    envelope->params = (Span){reader.data, reader.size};
    return true;
}

size_t rpc_limit(const Peer *peer, Span start) {
    Envelope envelope;
    const SchemaEntry *method =
        peer->admitted && open_envelope(start, &envelope)
            ? schema_find(peer->service->schema, SCHEMA_METHODS, envelope.method)
            : NULL;
    return method && method->limit_mb && method->role <= peer->role ? (size_t)method->limit_mb << 20
                                                                    : MAX_MESSAGE_BYTES;
}

static void refuse_method(Call *call, const Schema *schema, Span name) {
    size_t shown = name.size < LONGEST_METHOD_SHOWN ? name.size : LONGEST_METHOD_SHOWN;
    Spelling spelling = {.typed = arena_copy(&call->arena, name.data, shown)};
    for (size_t i = 0; i < schema->sections[SCHEMA_METHODS].count; i++)
        spelling_offer(&spelling, schema->sections[SCHEMA_METHODS].items[i]->name);
    call_fail(call, WIRE_UNKNOWN_METHOD, "there is no method '%s'%s", spelling.typed,
              spelling_hint(&spelling));
}

static Doc *read_args(OpenCall *request, Span packed, uint64_t values, Error *error) {
    if (values > MAX_MESSAGE_VALUES) {
        error_set(error, "a message may hold at most %d values", MAX_MESSAGE_VALUES);
        return NULL;
    }
    Doc *params = doc_unpack(&request->call.arena, packed, error);
    if (!params)
        return NULL;
    Doc *args = params->first;
    // An empty list stands for an empty map in languages that cannot tell them apart.
    bool none = !args || args->type == DOC_NIL || (args->type == DOC_LIST && !args->count);
    if (params->type != DOC_LIST || params->count > 1 || !(none || args->type == DOC_MAP)) {
        error_set(error, "params must be [], or a list that holds one map of named arguments");
        return NULL;
    }
    args = none ? doc_new(&request->call.arena, DOC_MAP) : args;
    return schema_check_args(request->method, args, error) ? args : NULL;
}

static bool refuse_role(OpenCall *request, const char *what, Role needed) {
    request->call.code = WIRE_UNAUTHORIZED;
    return error_set(&request->call.error, "`%s` needs the role %s, and this token's is %s", what,
                     schema_role_names[needed], schema_role_names[request->peer->role]);
}

// Gives the call its arguments, or else its error.
static bool check_call(OpenCall *request, Span params, uint64_t values) {
    const SchemaEntry *method = request->method;
    Call *call = &request->call;
    Role role = request->peer->role;
    if (method->role > role)
        return refuse_role(request, method->name, method->role);
    Error error;
    call->args = read_args(request, params, values, &error);
    if (!call->args) {
        call->code = WIRE_BAD_ARGUMENT;
        return error_set(&call->error, "%s: %s", method->name, error.message);
    }
    const SchemaField *forbidden = schema_forbidden_arg(method, call->args, role);
    return !forbidden || refuse_role(request, forbidden->name, forbidden->role);
}

static OpenCall *new_request(Peer *peer, const SchemaEntry *method, Span number) {
    OpenCall *request = memory_new(1, sizeof *request);
    Call *call = &request->call;
    request->peer = peer;
    request->method = method;
    request->number = (Span){arena_copy(&call->arena, number.data, number.size), number.size};
    call->method = method ? method->name : "";
    call->client = peer->client;
    call->unheard = !number.size || peer->deaf;
    call->result = doc_new(&call->arena, DOC_MAP);
    peer->open_calls++;
    return request;
}

void rpc_serve(Peer *peer, Span message, uint64_t values) {
    Service *service = peer->service;
    Envelope envelope;
    if (!open_envelope(message, &envelope)) {
        peer_drop(peer, "a message must be [0, number, method, params] or "
                        "[2, method, params]");
        return;
    }
    const SchemaEntry *method = schema_find(service->schema, SCHEMA_METHODS, envelope.method);
    if (!method && !envelope.number.size)
        return;
    OpenCall *request = new_request(peer, method, envelope.number);
    Call *call = &request->call;
    if (!peer->admitted && strcmp(call->method, "hello") != 0) {
        call_fail(call, WIRE_UNAUTHORIZED, "say `hello` with this server's token first");
        return;
    }
    if (!method) {
        refuse_method(call, service->schema, envelope.method);
        return;
    }
    bool loads = strcmp(method->name, "load") == 0 && method->role <= peer->role;
    if (!check_call(request, envelope.params, values))
        call_end(call);
    else if (!methods_answer(request))
        service->source->class->call(service->source, call);
    // A `load` shows without waiting for a tick, and the clock may be stopped.
    if (loads)
        frames_publish(service);
}

void rpc_begin_notification(Bytes *out, const char *name) {
    msgpack_packer packer = packer_into(out);
    msgpack_pack_array(&packer, 3);
    msgpack_pack_int(&packer, WIRE_NOTIFICATION);
    packer_text(&packer, name);
    msgpack_pack_array(&packer, 1);
}

void rpc_notice(Peer *peer, const char *level, const char *text, const char *method,
                WireCode code) {
    if (!peer->greeted || peer->closed)
        return;
    Arena arena = {0};
    Doc *fields = doc_new(&arena, DOC_MAP);
    doc_add_text(fields, "level", level);
    doc_add_text(fields, "text", text);
    if (method) {
        doc_add_text(fields, "method", method);
        doc_add_int(fields, "code", code);
    }
    rpc_begin_notification(&peer->out, "notice");
    doc_pack(fields, &peer->out);
    arena_free(&arena);
}

static void write_reply(const OpenCall *request, Bytes *out) {
    const Call *call = &request->call;
    msgpack_packer packer = packer_into(out);
    msgpack_pack_array(&packer, 4);
    msgpack_pack_int(&packer, WIRE_REPLY);
    bytes_add(out, request->number.data, request->number.size);
    if (call->code != WIRE_OK) {
        msgpack_pack_array(&packer, 2);
        msgpack_pack_int(&packer, (int)call->code);
        packer_text(&packer, call->error.message);
    }
    msgpack_pack_nil(&packer);
    if (call->code != WIRE_OK)
        return;
    if (call->packed.size)
        bytes_add(out, call->packed.data, call->packed.size);
    else
        doc_pack(call->result, out);
}

void call_end(Call *call) {
    OpenCall *request = (OpenCall *)call;
    Peer *peer = request->peer;
    ASSERT(peer->open_calls > 0);
    if (request->number.size && !peer->closed)
        write_reply(request, &peer->out);
    else if (call->code != WIRE_OK)
        rpc_notice(peer, "error", call->error.message, call->method, call->code);
    Service *service = peer->service;
    service->calls++;
    service->calls_failed += call->code != WIRE_OK;
    peer->has_acted |= call->was_input;
    if (peer->awaited == request)
        peer->awaited = NULL;
    peer->open_calls--;
    if (service->shell->call_ended)
        service->shell->call_ended(peer, call);
    bytes_free(&call->packed);
    arena_free(&call->arena);
    free(request);
}

void call_fail(Call *call, WireCode code, const char *format, ...) {
    Error error; // the arguments may point into the call's own
    va_list args;
    va_start(args, format);
    vsnprintf(error.message, sizeof error.message, format, args);
    va_end(args);
    call->error = error;
    call->code = code;
    call_end(call);
}

void call_hold(Call *call) {
    OpenCall *request = (OpenCall *)call;
    ASSERT(!request->peer->awaited);
    request->peer->awaited = request;
}

WireCode call_code(SimResult result) {
    static const WireCode codes[] = {[SIM_OK] = WIRE_OK,
                                     [SIM_BAD_ARGUMENT] = WIRE_BAD_ARGUMENT,
                                     [SIM_NOT_FOUND] = WIRE_NOT_FOUND,
                                     [SIM_REFUSED] = WIRE_REFUSED};
    return codes[result];
}
