// The connection to a server. Use a client from one thread at a time. Each frame of the game:
//
//     for (const MenaceNews *news; (news = menace_poll(client));)
//         switch (news->type) { ... }
#pragma once

#include "args.h"
#include "events.h"
#include "local.h"
#include "mirror.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MenaceClient MenaceClient;

// Zero a field for its default. Texts are copied.
typedef struct {
    const char *host; // "127.0.0.1"
    int port;         // 7777
    const char *token;
    const char *key; // from an earlier `hello`, to be that client again
} MenaceOptions;

// A server for this client alone: `PROGRAM serve --embedded OPTIONS... -- WORLD`. Texts are UTF-8.
// Its world waits while the game does not poll, unless the options include "--run-on".
typedef struct {
    const char *world;          // a file, a folder or a built-in name
    const char *program;        // its path; NULL for $MENACE, and then `menace` on the PATH
    const char *const *options; // more of `serve`'s, ended by NULL; may be NULL
    double start_seconds;       // 0 for 60
} MenaceSidecar;

typedef enum {
    MENACE_STATE_CONNECTING, // the first attempt: calls wait for it
    MENACE_STATE_CONNECTED,
    MENACE_STATE_RECONNECTING, // calls fail, and notifications are dropped
    MENACE_STATE_CLOSED,       // the host is unknown, `hello` was refused, or its own world is gone
} MenaceState;

// A reply's code.
enum {
    MENACE_ERROR_DISCONNECTED = -1,
    MENACE_OK,
    MENACE_ERROR_UNKNOWN_METHOD,
    MENACE_ERROR_BAD_ARGUMENT,
    MENACE_ERROR_NOT_FOUND,
    MENACE_ERROR_REFUSED,
    MENACE_ERROR_UNAUTHORIZED,
};

// A frame is applied to the mirror, and then reported in the order of the last five.
typedef enum {
    MENACE_CONNECTED,    // `value` is the answer to `hello`, with its `rejoined`
    MENACE_DISCONNECTED, // `text` says why; it keeps trying unless its state is CLOSED
    MENACE_REPLY,        // to `call`: `value` if `code` is MENACE_OK, and otherwise `text`
    MENACE_NOTIFICATION, // `text` is its name, and `value` its fields
    MENACE_LOG,          // `text` is a line that its sidecar has printed
    MENACE_REMOVED,      // `agent` has gone
    MENACE_ADDED,        // `agent` is new
    MENACE_ACTION,       // `agent` has a new action, or none
    MENACE_EVENT,        // `event`
    MENACE_FRAME,        // `value` is the whole frame
} MenaceNewsType;

typedef struct {
    MenaceNewsType type;
    uint32_t call;
    int code;
    const char *text;
    const MenaceValue *value;
    MenaceAgent *agent;
    const MenaceEvent *event;
} MenaceNews;

enum {
    MENACE_TOPIC_POSES = 1,
    MENACE_TOPIC_PERCEPTS = 2,
    MENACE_TOPIC_DECISIONS = 4,
    MENACE_TOPIC_EVENTS = 8,
    MENACE_TOPIC_DIRECTOR = 16,
    MENACE_TOPIC_PATHS = 32,
};

// Starts to connect. It blocks only to look up a host that is not a numeric address. `options`
// may be NULL. The result is NULL only if memory has run out.
MenaceClient *menace_open(const MenaceOptions *options);
// Starts a sidecar, and connects once it listens, without blocking. If it does not start, or ends
// later, a MENACE_DISCONNECTED says why and the state is CLOSED. NULL only if memory has run out.
MenaceClient *menace_launch(const MenaceSidecar *sidecar);

// libmenace's functions. The client takes them as a table, so that only a program which opens a
// local world has to link them.
typedef struct {
    MenaceLocal *(*open)(const char *, const MenaceLocalOptions *, char *, size_t);
    void (*send)(MenaceLocal *, const void *, size_t);
    size_t (*receive)(MenaceLocal *, void *, size_t);
    bool (*wait)(MenaceLocal *, double);
    const char *(*error)(MenaceLocal *);
    size_t (*log)(MenaceLocal *, void *, size_t);
    void (*close)(MenaceLocal *);
} MenaceLibrary;

MenaceClient *menace_open_in(const MenaceLibrary *library, const char *world,
                             const MenaceLocalOptions *options);

// Opens a world in this process, as menace_local_open does; link with -lmenace. With NULL options
// its clock runs inside menace_poll. If it does not open, or ends later, a MENACE_DISCONNECTED says
// why and the state is CLOSED. NULL only if memory has run out.
static inline MenaceClient *menace_open_local(const char *world,
                                              const MenaceLocalOptions *options) {
    MenaceLibrary library = {menace_local_open, menace_local_send,  menace_local_receive,
                             menace_local_wait, menace_local_error, menace_local_log,
                             menace_local_close};
    return menace_open_in(&library, world, options);
}

// A local world's log, as menace_local_log gives it. 0 for any other client.
size_t menace_log(MenaceClient *client, void *bytes, size_t room);

// Also stops a sidecar, and waits for it to finish any recording.
void menace_close(MenaceClient *client);

// The next thing that has happened, valid until the next poll, or NULL. It never blocks, and
// reads the socket once between two NULLs, so the loop ends however fast the server sends.
const MenaceNews *menace_poll(MenaceClient *client);
// For programs with no frame loop: after a NULL poll, sleeps until there may be more.
void menace_wait(MenaceClient *client, double most_seconds);

MenaceState menace_state(const MenaceClient *client);
// The same address for as long as the client lasts.
const MenaceMirror *menace_mirror(const MenaceClient *client);

// Starts a call. Put its arguments, then send it with menace_call or menace_notify.
MenaceArgs *menace_begin(MenaceClient *client, const char *method);
// Returns a number, never 0, which exactly one MENACE_REPLY will have.
uint32_t menace_call(MenaceClient *client);
// There is no reply. If the call fails, the server sends a `notice`.
void menace_notify(MenaceClient *client);
// Calls `subscribe` with MENACE_TOPIC_ bits. The last subscription, made by this or by
// menace_begin, is renewed after each reconnection.
uint32_t menace_subscribe(MenaceClient *client, unsigned topics);

#ifdef __cplusplus
}
#endif
