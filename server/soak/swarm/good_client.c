// A well-behaved client. It says hello, may spawn a player and play, now and then stops reading for
// a while, and leaves. It makes one call at a time, and notes every event that it is sent.
#include "base/doc_pack.h"
#include "daemon/limits/access.h"
#include "proto/wire.h"
#include "soak/swarm/state.h"

#include <stdio.h>
#include <string.h>

// Small enough that a pause costs frames; one under two of loopback's packets would barely flow.
enum { SMALL_BUFFER_BYTES = 128 << 10, MOST_TICKS_AHEAD = 1 << 20 };

typedef enum { GREETING, SPAWNING, SUBSCRIBING, PLAYING, ASKING_TICK, UNSUBSCRIBING } Stage;
typedef enum { SEES_ALL, SEES_EVENTS, SEES_NEAR } Sight;

typedef struct {
    SwarmSocket *link; // NULL between visits
    Stage stage;
    Sight sight;
    Random random;
    uint32_t client, agent;
    uint32_t number; // of the last call
    double asked_s;  // 0 unless it awaits a reply
    double ends_s, paused_until_s;
    bool returned; // with its key, so its first frame goes on from the last visit's last
    bool framed;   // it has had its first frame
    uint32_t tick; // up to which it has told the deliveries
    uint32_t last_tick;
    size_t following;
    char notice[200];
} Visit;

struct GoodClient {
    Swarm *swarm;
    uint32_t index;
    Random random; // each visit draws a stream from it, so timing cannot change the later ones
    double next_s;
    char key[ACCESS_KEY_LETTERS + 1];
    uint32_t seen_tick; // of its last frame under that key; 0 if it has had none
    Visit visit;
};

GoodClient *good_client_new(Swarm *swarm, uint64_t seed, uint32_t index) {
    GoodClient *client = memory_new(1, sizeof *client);
    *client = (GoodClient){swarm, index, random_stream(seed, index)};
    client->next_s = swarm_now_s() + random_unit(&client->random) * swarm->longest_visit_s / 8;
    return client;
}

static void end_visit(GoodClient *client) {
    if (client->visit.link)
        swarm_socket_close(client->visit.link, false);
    client->visit.link = NULL;
    client->next_s = swarm_now_s() + 0.5 * random_unit(&client->random);
}

void good_client_free(GoodClient *client) {
    end_visit(client);
    free(client);
}

static void give_up(GoodClient *client, const char *check, const char *what) {
    swarm_fail(client->swarm, check, "client %u %s", client->visit.client, what);
    end_visit(client);
}

static void call(GoodClient *client, Stage stage, const char *method, const Doc *args) {
    Visit *visit = &client->visit;
    visit->stage = stage;
    visit->asked_s = swarm_now_s();
    client->swarm->counts.calls++;
    swarm_pack(client->swarm, ++visit->number, method, args);
    swarm_send(client->swarm, visit->link);
}

// Leaves the reader at the value of that key, in the map that it was at.
static bool find_key(WireReader *reader, const char *key) {
    WireToken map, token;
    wire_next(reader, &map);
    for (uint32_t i = 0; map.type == WIRE_MAP && i < map.count; i++) {
        if (wire_next(reader, &token) && wire_is_text(&token, key))
            return true;
        wire_skip(reader);
    }
    return false;
}

static uint32_t number_in(WireReader map, const char *key) {
    WireToken token;
    bool found = find_key(&map, key) && wire_next(&map, &token) && token.type == WIRE_INT;
    return found && token.number >= 0 && token.number <= UINT32_MAX ? (uint32_t)token.number : 0;
}

// Notes that every event up to that tick has arrived. `digest` is of the first tick not yet noted.
static void close_ticks(GoodClient *client, uint32_t tick, Digest *digest) {
    Visit *visit = &client->visit;
    while (visit->tick < tick) {
        visit->tick++;
        if (visit->sight == SEES_NEAR)
            deliveries_reach(client->swarm->deliveries, visit->following, visit->tick);
        else
            deliveries_add_tick(client->swarm->deliveries, visit->client, visit->tick, *digest);
        *digest = (Digest){0};
    }
}

// False if its ticks are out of order.
static bool take_frame(GoodClient *client, WireReader frame) {
    Visit *visit = &client->visit;
    Swarm *swarm = client->swarm;
    uint32_t frame_tick = number_in(frame, "tick");
    if (frame_tick < visit->tick || frame_tick > swarm->tick + MOST_TICKS_AHEAD)
        return false;
    if (!visit->framed && visit->sight == SEES_NEAR)
        visit->following =
            deliveries_follow(swarm->deliveries, visit->client, visit->agent, frame_tick);
    visit->tick = visit->framed || visit->returned ? visit->tick : frame_tick;
    client->seen_tick = frame_tick;
    visit->framed = true;
    swarm->counts.frames++;

    WireToken events = {0};
    if (find_key(&frame, "events"))
        wire_next(&frame, &events);
    Digest digest = {0};
    for (uint32_t i = 0; events.type == WIRE_LIST && i < events.count; i++) {
        WireReader event = frame;
        wire_skip(&frame);
        event.size -= frame.size;
        uint32_t tick = number_in(event, "tick");
        if (tick <= visit->tick || tick > frame_tick)
            return false;
        close_ticks(client, tick - 1, &digest);
        if (visit->sight != SEES_NEAR)
            digest_add(&digest, (Span){event.data, event.size});
        else if (number_in(event, "agent") == visit->agent)
            deliveries_add_followed(swarm->deliveries, visit->following,
                                    (Span){event.data, event.size});
        swarm->counts.events++;
    }
    close_ticks(client, frame_tick, &digest);
    return true;
}

static void subscribe(GoodClient *client) {
    static const char *const names[] = {"events",   "poses", "decisions",
                                        "percepts", "paths", "director"};
    Visit *visit = &client->visit;
    visit->sight = visit->sight == SEES_NEAR && !visit->agent ? SEES_EVENTS : visit->sight;
    size_t count = visit->sight == SEES_ALL ? COUNT_OF(names) : visit->sight == SEES_NEAR ? 3 : 1;
    Doc *args = swarm_args(client->swarm), *topics = doc_add_list(args, "topics");
    for (size_t i = 0; i < count; i++)
        doc_add_text(topics, NULL, names[i]);
    doc_add_int(args, "every", 1 + random_below(&visit->random, 4));
    if (visit->sight == SEES_NEAR) {
        Doc *near = doc_add_map(args, "near");
        doc_add_int(near, "id", visit->agent);
        doc_add_int(near, "radius", 5 + random_below(&visit->random, 20));
    }
    call(client, SUBSCRIBING, "subscribe", args);
}

static void spawn(GoodClient *client) {
    Doc *args = swarm_args(client->swarm);
    doc_add_text(args, "kind", "player");
    doc_add_point(args, "at", swarm_place(client->swarm, &client->visit.random));
    call(client, SPAWNING, "spawn", args);
}

// Others may have taken or removed its agent, or built on its place, so calls about those may fail.
static bool may_fail(const Visit *visit, const Doc *error) {
    double code = doc_number(doc_first(error), 0);
    return code != WIRE_UNKNOWN_METHOD && code != WIRE_UNAUTHORIZED &&
           (visit->stage == SPAWNING || visit->stage == PLAYING ||
            (visit->stage == SUBSCRIBING && visit->sight == SEES_NEAR && code == WIRE_NOT_FOUND));
}

static void take_reply(GoodClient *client, const Doc *reply) {
    Visit *visit = &client->visit;
    const Doc *result = doc_at(reply, 3), *error = doc_at(reply, 2);
    bool failed = doc_is(error, DOC_LIST);
    if (!visit->asked_s || doc_number(doc_at(reply, 1), 0) != visit->number) {
        give_up(client, "wrong_reply", "got a reply to a call that it had not made");
        return;
    }
    if (failed && !may_fail(visit, error)) {
        give_up(client, "wrong_reply",
                arena_printf(reply->arena, "was refused: %s", doc_text(doc_at(error, 1), "")));
        return;
    }
    SwarmCounts *counts = &client->swarm->counts;
    counts->slowest_reply_s = fmax(counts->slowest_reply_s, swarm_now_s() - visit->asked_s);
    visit->asked_s = 0;
    switch (visit->stage) {
    case GREETING:
        visit->client = (uint32_t)doc_number(doc_get(result, "client"), 0);
        visit->returned = doc_bool(doc_get(result, "rejoined"), false) && client->seen_tick;
        visit->tick = client->seen_tick = visit->returned ? client->seen_tick : 0;
        snprintf(client->key, sizeof client->key, "%s", doc_text(doc_get(result, "key"), ""));
        (visit->sight == SEES_ALL ? subscribe : spawn)(client);
        break;
    case SPAWNING:
        visit->agent = (uint32_t)doc_number(doc_get(result, "id"), 0);
        subscribe(client);
        break;
    case SUBSCRIBING:
        visit->agent = failed ? 0 : visit->agent;
        if (failed)
            subscribe(client);
        break;
    case PLAYING: break;
    case ASKING_TICK:
        visit->last_tick = (uint32_t)doc_number(doc_get(result, "tick"), 0);
        call(client, UNSUBSCRIBING, "unsubscribe", NULL);
        break;
    case UNSUBSCRIBING:
        // Held events come before this reply, so frames that merely stopped are caught too.
        if (visit->framed) {
            close_ticks(client, visit->last_tick, &(Digest){0});
            end_visit(client);
        } else {
            give_up(client, "lost_event", "subscribed, and was never sent a frame");
        }
        break;
    }
}

static void on_message(void *context, Span message) {
    GoodClient *client = context;
    WireReader reader = {message.data, message.size};
    WireToken list, type, name;
    wire_next(&reader, &list);
    wire_next(&reader, &type);
    wire_next(&reader, &name);
    arena_reset(&client->swarm->scratch);
    if (wire_is_text(&name, "frame")) {
        if (!wire_next(&reader, &list) || !take_frame(client, reader))
            give_up(client, "lost_event", "was sent frames or events out of order");
        return;
    }
    const Doc *doc = doc_unpack(&client->swarm->scratch, message, NULL);
    if (!doc)
        give_up(client, "wrong_reply", "was sent a message that it cannot read");
    else if (type.number == WIRE_REPLY)
        take_reply(client, doc);
    else if (wire_is_text(&name, "missed"))
        client->visit.tick = (uint32_t)doc_number(doc_get(doc_first(doc_at(doc, 2)), "to"), 0);
    else if (wire_is_text(&name, "notice"))
        snprintf(client->visit.notice, sizeof client->visit.notice, "%s",
                 doc_text(doc_get(doc_first(doc_at(doc, 2)), "text"), ""));
}

static void on_lost(void *context, const char *why) {
    GoodClient *client = context;
    client->visit.link = NULL;
    give_up(client, "dropped",
            arena_printf(&client->swarm->scratch, "was cut off: %s",
                         *client->visit.notice ? client->visit.notice : why));
}

static void begin_visit(GoodClient *client, double now_s) {
    Swarm *swarm = client->swarm;
    Visit *visit = &client->visit;
    *visit = (Visit){.random = random_next(&client->random)};
    uint32_t draw = random_below(&visit->random, 20);
    visit->sight = draw < 1 ? SEES_ALL : draw < 7 ? SEES_EVENTS : SEES_NEAR;
    visit->ends_s = now_s + random_between(&visit->random, 0.1f, 1) * swarm->longest_visit_s;
    SwarmSocketOptions options = {.websocket = swarm_uses_websocket(client->index),
                                  .receive_buffer_bytes = draw < 1 ? SMALL_BUFFER_BYTES : 0,
                                  .on_message = on_message,
                                  .on_lost = on_lost,
                                  .context = client};
    if (!(visit->link = swarm_connect(swarm, options, options.websocket)))
        return;
    swarm->counts.visits++;
    Doc *args = swarm_args(swarm);
    doc_add_text(args, "token", swarm->tokens[draw < 1 ? TOKEN_OBSERVER : TOKEN_GAME]);
    if (random_below(&visit->random, 3) == 0)
        doc_add_text(args, "key", client->key);
    if (client->seen_tick)
        doc_add_int(args, "seen", client->seen_tick);
    call(client, GREETING, "hello", args);
}

static void play(GoodClient *client, double now_s) {
    Visit *visit = &client->visit;
    Swarm *swarm = client->swarm;
    Doc *args = swarm_args(swarm);
    uint32_t draw = random_below(&visit->random, 100);
    client->next_s = now_s + random_between(&visit->random, 0.1f, 0.9f);
    if (draw < (visit->sight == SEES_ALL ? 10u : 1u)) {
        visit->paused_until_s = now_s + random_unit(&visit->random) * swarm->max_stall_s / 2;
        swarm_socket_set_reading(visit->link, false);
        swarm->counts.pauses++;
    } else if (!visit->agent) {
        call(client, PLAYING, "stats", NULL);
    } else if (draw < 15) {
        doc_add_point(args, "at", swarm_place(swarm, &visit->random));
        doc_add_int(args, "radius", 1 + random_below(&visit->random, 8));
        doc_add_int(args, "by", visit->agent);
        call(client, PLAYING, "noise", args);
    } else if (draw < 25) {
        doc_add_int(args, "id", visit->agent);
        call(client, PLAYING, "inspect", args);
    } else {
        Vec3 velocity = {random_between(&visit->random, -3, 3)};
        velocity.y = random_between(&visit->random, -3, 3);
        doc_add_int(args, "id", visit->agent);
        doc_add_point(args, "velocity", velocity);
        call(client, PLAYING, "move", args);
    }
}

bool good_client_turn(GoodClient *client, double now_s) {
    Visit *visit = &client->visit;
    bool leaving = client->swarm->leaving;
    if (!visit->link) {
        if (!leaving && now_s >= client->next_s)
            begin_visit(client, now_s);
    } else if (visit->paused_until_s) {
        if (leaving || now_s >= visit->paused_until_s) {
            visit->paused_until_s = 0;
            swarm_socket_set_reading(visit->link, true);
        }
    } else if (visit->asked_s) {
        if (now_s - visit->asked_s > SWARM_PATIENCE_S)
            give_up(
                client, "unanswered",
                arena_printf(&client->swarm->scratch, "had no reply in %d s", SWARM_PATIENCE_S));
    } else if (leaving || now_s >= visit->ends_s) {
        call(client, ASKING_TICK, "stats", NULL);
    } else if (now_s >= client->next_s) {
        play(client, now_s);
    }
    return visit->link != NULL;
}
