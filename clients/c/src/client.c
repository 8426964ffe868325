#include "decode.h"
#include "encode.h"
#include "frames.h"
#include "link.h"
#include "sidecar.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 256 << 20, HELLO_CALL = 0 };

static const double HELLO_SECONDS = 5, FIRST_RETRY_SECONDS = 0.1, LAST_RETRY_SECONDS = 2;
// A game that stalls while it loads must not blame the server for that time.
static const double LONGEST_STEP_SECONDS = 0.25;
static const double START_SECONDS = 60, STARTING_STEP_SECONDS = 0.005, ALIVE_EVERY_SECONDS = 0.05;

typedef struct {
    uint32_t number;
    int code; // not 0 once it has failed here, with no reply to come
} PendingCall;

struct MenaceClient {
    MenaceState state;
    Link link;
    Mirror mirror;
    Sidecar sidecar;
    bool starting; // its sidecar does not listen yet
    char place[300], problem[SIDECAR_PROBLEM_BYTES];
    Buffer token, key; // with their NULs, or empty
    bool server_waits; // for `alive` calls
    double polled_at, alive_at, seconds_left, retry_seconds;

    MenaceArgs args, own_call;       // the game's, and the library's
    bool subscribing, unsubscribing; // what `args` is for
    Buffer subscription;
    Buffer calls; // of PendingCall
    uint32_t last_number;
    bool calls_failed, disconnected; // each has yet to be reported

    bool has_read;   // since the last NULL poll
    size_t consumed; // of the link's received bytes
    WireScan scan;
    Buffer message;
    const MenaceValue *frame, *welcome; // in `message`, and yet to be reported
    size_t events_read;
    MenaceNews news;
    MenaceEvent event;
};

static bool keep_text(Buffer *buffer, const char *text) {
    buffer->size = 0;
    return !text || menace_buffer_append(buffer, text, strlen(text) + 1);
}

// Call it once `problem` says why.
static void end_link(MenaceClient *client, MenaceState state) {
    menace_link_close(&client->link);
    client->link.attempt += client->state != MENACE_STATE_CONNECTED;
    client->starting = false;
    client->consumed = 0;
    client->scan = (WireScan){0};
    client->disconnected |= state != client->state;
    client->state = state;
    client->seconds_left = client->retry_seconds;
    client->retry_seconds = fmin(2 * client->retry_seconds, LAST_RETRY_SECONDS);
    PendingCall *calls = (PendingCall *)client->calls.data;
    for (size_t i = 0; i < client->calls.size / sizeof *calls; i++)
        if (!calls[i].code)
            calls[i].code = MENACE_ERROR_DISCONNECTED;
    client->calls_failed = true;
}

static void drop_link(MenaceClient *client, MenaceState state, const char *cause) {
    snprintf(client->problem, sizeof client->problem, "%s %s: %s",
             client->state == MENACE_STATE_CONNECTED ? "lost" : "cannot connect to", client->place,
             cause);
    end_link(client, state);
}

static void lose_link(MenaceClient *client, const char *cause) {
    drop_link(client, client->link.library.open ? MENACE_STATE_CLOSED : MENACE_STATE_RECONNECTING,
              cause);
}

static void send_message(MenaceClient *client, int type, uint32_t number, const Buffer *body) {
    uint8_t call[7] = {0x94, WIRE_CALL, 0xce}, notification[2] = {0x93, WIRE_NOTIFICATION};
    menace_big_endian(call + 3, number, 4);
    Buffer *unsent = &client->link.unsent;
    if ((type == WIRE_CALL ? menace_buffer_append(unsent, call, sizeof call)
                           : menace_buffer_append(unsent, notification, sizeof notification)) &&
        menace_buffer_append(unsent, body->data, body->size))
        menace_link_flush(&client->link);
    else
        lose_link(client, "out of memory");
}

static void start_attempt(MenaceClient *client) {
    MenaceArgs *hello = &client->own_call;
    menace_args_start(hello, "hello");
    menace_put_int(hello, "protocol", WIRE_PROTOCOL);
    menace_put_text(hello, "token", client->token.size ? (char *)client->token.data : NULL);
    menace_put_text(hello, "key", client->key.size ? (char *)client->key.data : NULL);
    if (client->mirror.view.tick)
        menace_put_int(hello, "seen", client->mirror.view.tick);
    client->seconds_left = HELLO_SECONDS;
    const char *cause =
        menace_args_finish(hello) ? menace_link_connect(&client->link) : "out of memory";
    if (cause)
        lose_link(client, cause);
    else
        send_message(client, WIRE_CALL, HELLO_CALL, &hello->bytes);
}

static void first_attempt(MenaceClient *client, const char *host, int port) {
    snprintf(client->place, sizeof client->place, "%s:%d", host, port);
    const char *cause = menace_link_resolve(&client->link, host, port);
    client->polled_at = menace_link_seconds();
    if (cause)
        drop_link(client, MENACE_STATE_CLOSED, cause);
    else
        start_attempt(client);
}

static MenaceClient *new_client(const char *token, const char *key) {
    MenaceClient *client = calloc(1, sizeof *client);
    if (!client || !keep_text(&client->token, token) || !keep_text(&client->key, key)) {
        menace_close(client);
        return NULL;
    }
    menace_mirror_clear(&client->mirror);
    client->retry_seconds = FIRST_RETRY_SECONDS;
    return client;
}

MenaceClient *menace_open(const MenaceOptions *options) {
    MenaceOptions given = options ? *options : (MenaceOptions){0};
    MenaceClient *client = new_client(given.token, given.key);
    if (client)
        first_attempt(client, given.host ? given.host : "127.0.0.1",
                      given.port ? given.port : 7777);
    return client;
}

MenaceClient *menace_launch(const MenaceSidecar *sidecar) {
    MenaceClient *client = new_client(NULL, NULL);
    if (!client)
        return NULL;
    client->polled_at = menace_link_seconds();
    client->seconds_left = sidecar->start_seconds > 0 ? sidecar->start_seconds : START_SECONDS;
    client->starting = menace_sidecar_start(&client->sidecar, sidecar, client->problem);
    client->sidecar.start_seconds = client->seconds_left;
    if (!client->starting)
        end_link(client, MENACE_STATE_CLOSED);
    return client;
}

MenaceClient *menace_open_in(const MenaceLibrary *library, const char *world,
                             const MenaceLocalOptions *options) {
    MenaceClient *client = new_client(NULL, NULL);
    if (!client)
        return NULL;
    MenaceLocalOptions in_loop = MENACE_LOCAL_DEFAULTS;
    in_loop.ticking = MENACE_TICK_IN_LOOP;
    Link *link = &client->link;
    link->library = *library;
    link->local =
        library->open(world, options ? options : &in_loop, client->problem, sizeof client->problem);
    link->exists = link->local;
    snprintf(client->place, sizeof client->place, "the local world");
    client->polled_at = menace_link_seconds();
    if (link->local)
        start_attempt(client);
    else
        end_link(client, MENACE_STATE_CLOSED);
    return client;
}

size_t menace_log(MenaceClient *client, void *bytes, size_t room) {
    const Link *link = &client->link;
    return link->local ? link->library.log(link->local, bytes, room) : 0;
}

// The calls that have waited for the sidecar go after `hello`.
static void join_sidecar(MenaceClient *client) {
    Buffer waiting = client->link.unsent;
    client->link.unsent = (Buffer){0};
    client->starting = false;
    bool kept = keep_text(&client->token, client->sidecar.token);
    first_attempt(client, "127.0.0.1", client->sidecar.port);
    if (!kept || (client->state == MENACE_STATE_CONNECTING && waiting.size &&
                  !menace_buffer_append(&client->link.unsent, waiting.data, waiting.size)))
        drop_link(client, MENACE_STATE_CLOSED, "out of memory");
    menace_buffer_free(&waiting);
}

static void watch_sidecar(MenaceClient *client) {
    // While the link lasts, it may still hold the server's last messages.
    bool gone = !menace_sidecar_read(&client->sidecar) && client->state != MENACE_STATE_CONNECTED;
    if (client->state == MENACE_STATE_CLOSED)
        return;
    if (client->starting && *client->sidecar.token && !gone) {
        join_sidecar(client);
    } else if (gone || (client->starting && client->seconds_left <= 0)) {
        menace_sidecar_give_up(&client->sidecar, client->problem);
        end_link(client, MENACE_STATE_CLOSED);
    }
}

void menace_close(MenaceClient *client) {
    if (!client)
        return;
    menace_link_free(&client->link);
    menace_sidecar_free(&client->sidecar);
    menace_mirror_free(&client->mirror);
    Buffer *buffers[] = {&client->token,          &client->key,   &client->args.bytes,
                         &client->own_call.bytes, &client->calls, &client->message,
                         &client->subscription};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++)
        menace_buffer_free(buffers[i]);
    free(client);
}

MenaceState menace_state(const MenaceClient *client) {
    return client->state;
}

const MenaceMirror *menace_mirror(const MenaceClient *client) {
    return &client->mirror.view;
}

MenaceArgs *menace_begin(MenaceClient *client, const char *method) {
    client->subscribing = strcmp(method, "subscribe") == 0;
    client->unsubscribing = strcmp(method, "unsubscribe") == 0;
    menace_args_start(&client->args, method);
    return &client->args;
}

// Returns 0, or the code that the call fails with.
static int finish_args(MenaceClient *client) {
    if (!menace_args_finish(&client->args))
        return MENACE_ERROR_BAD_ARGUMENT;
    if (client->subscribing || client->unsubscribing)
        client->subscription.size = 0;
    if (client->subscribing)
        menace_buffer_append(&client->subscription, client->args.bytes.data,
                             client->args.bytes.size);
    bool open = client->state == MENACE_STATE_CONNECTING || client->state == MENACE_STATE_CONNECTED;
    return open ? MENACE_OK : MENACE_ERROR_DISCONNECTED;
}

static uint32_t send_call(MenaceClient *client, int code) {
    PendingCall call = {client->last_number = client->last_number % INT32_MAX + 1, code};
    client->calls_failed |= code != MENACE_OK;
    if (!menace_buffer_append(&client->calls, &call, sizeof call))
        drop_link(client, MENACE_STATE_CLOSED, "out of memory");
    else if (code == MENACE_OK)
        send_message(client, WIRE_CALL, call.number, &client->args.bytes);
    return call.number;
}

uint32_t menace_call(MenaceClient *client) {
    return send_call(client, finish_args(client));
}

void menace_notify(MenaceClient *client) {
    int code = finish_args(client);
    if (code == MENACE_OK)
        send_message(client, WIRE_NOTIFICATION, 0, &client->args.bytes);
    else if (code == MENACE_ERROR_BAD_ARGUMENT)
        send_call(client, code); // so that the mistake is reported
}

uint32_t menace_subscribe(MenaceClient *client, unsigned topics) {
    static const char *const names[] = {"poses",  "percepts", "decisions",
                                        "events", "director", "paths"};
    MenaceArgs *args = menace_begin(client, "subscribe");
    menace_put_list(args, "topics");
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        if (topics >> i & 1)
            menace_put_text(args, NULL, names[i]);
    menace_end(args);
    return menace_call(client);
}

static bool tell(MenaceClient *client, MenaceNewsType type, const char *text,
                 const MenaceValue *value) {
    client->news = (MenaceNews){.type = type, .text = text, .value = value};
    return true;
}

static bool tell_reply(MenaceClient *client, size_t index, int code, const char *text,
                       const MenaceValue *result) {
    tell(client, MENACE_REPLY, text, result);
    client->news.call = ((PendingCall *)client->calls.data)[index].number;
    client->news.code = code;
    menace_buffer_remove(&client->calls, index * sizeof(PendingCall), sizeof(PendingCall));
    return true;
}

static bool tell_failure(MenaceClient *client) {
    const PendingCall *calls = (PendingCall *)client->calls.data;
    for (size_t i = 0; client->calls_failed && i < client->calls.size / sizeof *calls; i++)
        if (calls[i].code)
            return tell_reply(client, i, calls[i].code,
                              calls[i].code == MENACE_ERROR_DISCONNECTED
                                  ? client->problem
                                  : "a key is missing or out of place, or menace_end is",
                              &menace_nil);
    bool disconnected = client->disconnected;
    client->calls_failed = client->disconnected = false;
    return disconnected && tell(client, MENACE_DISCONNECTED, client->problem, &menace_nil);
}

static bool tell_log(MenaceClient *client) {
    const char *line = menace_sidecar_next_line(&client->sidecar);
    return line && tell(client, MENACE_LOG, line, &menace_nil);
}

// What is still to be said about the last message.
static bool tell_rest(MenaceClient *client) {
    if (menace_mirror_next_change(&client->mirror, &client->news))
        return true;
    const MenaceValue *welcome = client->welcome, *frame = client->frame;
    client->welcome = NULL;
    if (!frame)
        return welcome && tell(client, MENACE_CONNECTED, "", welcome);
    const MenaceValue *events = menace_get(frame, "events");
    if (client->events_read == menace_count(events)) {
        client->frame = NULL;
        return tell(client, MENACE_FRAME, "", frame);
    }
    menace_read_event(menace_item(events, client->events_read++), &client->event);
    tell(client, MENACE_EVENT, client->event.name, client->event.fields);
    client->news.event = &client->event;
    client->news.agent = menace_agent(&client->mirror.view, client->event.agent);
    return true;
}

static void on_hello(MenaceClient *client, const MenaceValue *hello) {
    bool again = client->state == MENACE_STATE_RECONNECTING;
    client->state = MENACE_STATE_CONNECTED;
    client->retry_seconds = FIRST_RETRY_SECONDS;
    client->server_waits = menace_bool(menace_get(hello, "waits"));
    client->welcome = hello;
    keep_text(&client->key, menace_text(menace_get(hello, "key")));
    if (!menace_bool(menace_get(hello, "rejoined")))
        menace_mirror_clear(&client->mirror); // another server's ids mean other agents
    menace_clock_set(&client->mirror.clock, hello);
    if (again && client->subscription.size)
        send_message(client, WIRE_NOTIFICATION, 0, &client->subscription);
}

// These three return whether they have filled in the news.
static bool on_reply(MenaceClient *client, int64_t number, const MenaceValue *error,
                     const MenaceValue *result) {
    const char *text = menace_text(menace_item(error, 1));
    if (number == HELLO_CALL && error->type == MENACE_NIL)
        on_hello(client, result);
    else if (number == HELLO_CALL)
        drop_link(client, MENACE_STATE_CLOSED, text);
    const PendingCall *calls = (PendingCall *)client->calls.data;
    for (size_t i = 0; i < client->calls.size / sizeof *calls; i++)
        if (calls[i].number == number)
            return tell_reply(client, i, (int)menace_int(menace_item(error, 0)), text, result);
    return false;
}

static bool on_notification(MenaceClient *client, const char *name, const MenaceValue *fields) {
    if (strcmp(name, "clock") == 0)
        menace_clock_set(&client->mirror.clock, fields);
    if (strcmp(name, "frame") != 0)
        return tell(client, MENACE_NOTIFICATION, name, fields);
    client->events_read = 0;
    if (menace_mirror_apply(&client->mirror, fields))
        client->frame = fields;
    else
        lose_link(client, "a frame does not fit the mirror");
    return false;
}

static bool on_message(MenaceClient *client, const MenaceValue *message) {
    const MenaceValue *parts = message->items;
    size_t count = message->type == MENACE_LIST ? message->count : 0;
    if (count == 4 && menace_int(parts) == WIRE_REPLY)
        return on_reply(client, menace_int(&parts[1]), &parts[2], &parts[3]);
    if (count == 3 && menace_int(parts) == WIRE_NOTIFICATION)
        return on_notification(client, menace_text(&parts[1]), menace_item(&parts[2], 0));
    lose_link(client, "the reply is not Menace's protocol: is this the right port?");
    return false;
}

// NULL if there is no whole one, and nil if it cannot be read.
static const MenaceValue *next_message(MenaceClient *client) {
    const Buffer *received = &client->link.received;
    if (client->consumed == received->size)
        return NULL;
    const uint8_t *start = received->data + client->consumed;
    WireStatus status =
        wire_scan(&client->scan, start, received->size - client->consumed, MAX_MESSAGE_BYTES);
    if (status != WIRE_WHOLE)
        return status == WIRE_PARTIAL ? NULL : &menace_nil;
    const MenaceValue *message = menace_decode(&client->message, start, &client->scan);
    client->consumed += client->scan.size;
    client->scan = (WireScan){0};
    return message ? message : &menace_nil;
}

static void say_alive(MenaceClient *client) {
    if (client->state != MENACE_STATE_CONNECTED || !client->server_waits ||
        client->polled_at < client->alive_at + ALIVE_EVERY_SECONDS)
        return;
    client->alive_at = client->polled_at;
    menace_args_start(&client->own_call, "alive");
    if (menace_args_finish(&client->own_call))
        send_message(client, WIRE_NOTIFICATION, 0, &client->own_call.bytes);
}

static void pass_time(MenaceClient *client) {
    double now = menace_link_seconds(), elapsed = now - client->polled_at;
    client->polled_at = now;
    menace_clock_advance(&client->mirror.clock, elapsed);
    say_alive(client);
    client->mirror.view.draw_tick = client->mirror.clock.tick;
    if (client->state == MENACE_STATE_CONNECTED || client->state == MENACE_STATE_CLOSED)
        return;
    client->seconds_left -= fmin(elapsed, LONGEST_STEP_SECONDS);
    if (client->starting)
        return;
    if (client->seconds_left <= 0 && client->link.exists)
        lose_link(client, "no answer");
    else if (client->seconds_left <= 0)
        start_attempt(client);
}

static void read_link(MenaceClient *client) {
    menace_buffer_remove(&client->link.received, 0, client->consumed);
    client->consumed = 0;
    const char *cause = client->link.exists ? menace_link_receive(&client->link) : NULL;
    if (cause)
        lose_link(client, cause);
}

const MenaceNews *menace_poll(MenaceClient *client) {
    while (!tell_rest(client) && !tell_log(client) && !tell_failure(client)) {
        const MenaceValue *message = next_message(client);
        if (message) {
            if (on_message(client, message))
                break;
            continue;
        }
        client->has_read = !client->has_read;
        if (!client->has_read)
            return NULL;
        pass_time(client);
        watch_sidecar(client);
        read_link(client);
    }
    return &client->news;
}

void menace_wait(MenaceClient *client, double most_seconds) {
    // A sidecar's output is only read in a poll, and it would stall on a full pipe.
    bool idle = client->state == MENACE_STATE_CONNECTED && !client->sidecar.child.exists;
    double limit = client->starting ? STARTING_STEP_SECONDS : idle ? 3600 : LONGEST_STEP_SECONDS;
    if (client->server_waits)
        limit = fmin(limit, ALIVE_EVERY_SECONDS);
    if (!client->calls_failed && most_seconds > 0)
        menace_link_wait(&client->link, fmin(most_seconds, limit));
}
