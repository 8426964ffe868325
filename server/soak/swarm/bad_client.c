// A client that misbehaves, in one way for each visit, and then vanishes.
#include "sim/state/state.h"
#include "soak/swarm/state.h"

#include <string.h>

enum { FLOOD_BYTES = 16 << 10, ODD_DEPTH = 3, SMALL_BUFFER_BYTES = 4 << 10 };

typedef struct {
    void (*pack)(BadClient *client); // appends to the swarm's `out`
    double every_s;                  // 0 for once
    bool greets, deaf, to_http;
} Misbehaviour;

struct BadClient {
    Swarm *swarm;
    uint32_t index;
    Random visits, random; // the second is this visit's
    const Misbehaviour *misbehaviour;
    uint32_t choice; // within the misbehaviour, for the whole visit
    SwarmSocket *link;
    double next_s, ends_s;
};

static uint32_t below(BadClient *client, size_t count) {
    return random_below(&client->random, (uint32_t)count);
}

static const char *some_kind(const BadClient *client, uint32_t draw) {
    const Defs *defs = client->swarm->defs;
    return defs->kinds[draw % defs->kind_count].text;
}

static void add_odd_number(BadClient *client, Doc *parent, const char *key) {
    static const double numbers[] = {0, 1, 2, 9, 50, 0.5, -1, 1e6, 1e9, -1e9, 0x1p53, NAN};
    doc_add_float(parent, key, numbers[below(client, below(client, 4) ? 5 : COUNT_OF(numbers))]);
}

static void add_odd_fields(BadClient *client, const SchemaFields *fields, Doc *map, int depth);

// Mostly of the right type, so that it gets past the schema to the code behind.
static void add_odd_value(BadClient *client, const SchemaType *type, Doc *parent, const char *key,
                          int depth) {
    static const char *const texts[] = {"", "poses", "open", "run", "wait", "\x1b[2J", "../.."};
    bool fits = type && depth < ODD_DEPTH && below(client, 20);
    SchemaShape shape = fits ? type->shape : (SchemaShape)below(client, SCHEMA_ANY_LIST);
    if (fits && shape == SCHEMA_LIST_OF) {
        Doc *list = doc_add_list(parent, key);
        for (uint32_t count = below(client, 4); count > 0; count--)
            add_odd_value(client, type->item, list, NULL, depth + 1);
    } else if (fits && shape == SCHEMA_NAMED) {
        add_odd_fields(client, &type->named->fields, doc_add_map(parent, key), depth + 1);
    } else if (shape == SCHEMA_TEXT || shape == SCHEMA_BYTES) {
        doc_add_text(parent, key,
                     below(client, 2) ? texts[below(client, COUNT_OF(texts))]
                                      : some_kind(client, below(client, UINT16_MAX)));
    } else if (shape == SCHEMA_ID) {
        doc_add_int(parent, key,
                    below(client, 2) ? below(client, 40) : FIRST_CLIENT_ID + below(client, 1000));
    } else if (shape == SCHEMA_POINT) {
        doc_add_point(parent, key, swarm_place(client->swarm, &client->random));
    } else if (shape == SCHEMA_BOOL) {
        doc_add_bool(parent, key, below(client, 2));
    } else if (shape == SCHEMA_INT || shape == SCHEMA_FLOAT) {
        add_odd_number(client, parent, key);
    } else {
        doc_add_map(parent, key);
    }
}

// What it spawns is never kept, or the world would only fill up.
static void add_odd_fields(BadClient *client, const SchemaFields *fields, Doc *map, int depth) {
    for (size_t i = 0; i < fields->count; i++) {
        const SchemaField *field = &fields->items[i];
        if (field->required || strcmp(field->name, "id") == 0 ||
            (strcmp(field->name, "keep") != 0 && below(client, 5) == 0))
            add_odd_value(client, field->type, map, field->name, depth);
    }
}

static void pack_odd_calls(BadClient *client) {
    const Schema *schema = client->swarm->schema;
    for (uint32_t count = 1 + below(client, 20); count > 0; count--) {
        const SchemaEntry *method =
            schema->sections[SCHEMA_METHODS]
                .items[below(client, schema->sections[SCHEMA_METHODS].count)];
        Doc *args = swarm_args(client->swarm);
        add_odd_fields(client, &method->fields, args, 0);
        swarm_pack(client->swarm, below(client, 4), method->name, args);
    }
}

static void pack_damaged_calls(BadClient *client) {
    Bytes *out = &client->swarm->out;
    pack_odd_calls(client);
    uint32_t at = below(client, out->size);
    out->data[at] = (uint8_t)below(client, 256);
}

static void pack_half_a_call(BadClient *client) {
    pack_odd_calls(client);
    client->swarm->out.size -= 1 + below(client, 4);
}

static void pack_rubbish(BadClient *client) {
    // No start, a list of four billion, a text of four gigabytes, and an upgrade that never ends.
    static const char *const starts[] = {"", "\xdd\xff\xff\xff\xff", "\x93\x02\xdb\xff\xff\xff\xff",
                                         "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nHost: "};
    const char *start = starts[below(client, COUNT_OF(starts))];
    Bytes *out = &client->swarm->out;
    bytes_add(out, start, strlen(start));
    bool nests = below(client, 4) == 0;
    for (uint32_t count = 1u << below(client, 17); count > 0; count--)
        *bytes_extend(out, 1) = nests ? 0x91 : (uint8_t)below(client, 256);
}

static void pack_nothing(BadClient *client) {
    (void)client;
}

static void pack_wrong_token(BadClient *client) {
    pack_odd_calls(client);
    Doc *args = swarm_args(client->swarm);
    doc_add_text(args, "token", "guess");
    swarm_pack(client->swarm, 1, "hello", args);
}

static void pack_subscribe(BadClient *client) {
    static const char *const names[] = {"poses", "percepts", "decisions", "events", "paths"};
    Doc *args = swarm_args(client->swarm), *topics = doc_add_list(args, "topics");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        doc_add_text(topics, NULL, names[i]);
    swarm_pack(client->swarm, 1, "subscribe", args);
}

static void pack_query_flood(BadClient *client) {
    static const char *const methods[] = {"stats", "agents", "world", "describe", "save", "why"};
    Doc *args = swarm_args(client->swarm);
    size_t choice = client->choice % (COUNT_OF(methods) + 1);
    if (choice == COUNT_OF(methods) - 1)
        doc_add_int(args, "id", 1);
    for (int i = 0; i < 100; i++) {
        if (choice < COUNT_OF(methods))
            swarm_pack(client->swarm, 1, methods[choice], args);
        else
            pack_subscribe(client);
    }
}

static void pack_noise_flood(BadClient *client) {
    while (client->swarm->out.size < FLOOD_BYTES) {
        Doc *args = swarm_args(client->swarm);
        doc_add_point(args, "at", swarm_place(client->swarm, &client->random));
        doc_add_int(args, "radius", 1 << client->choice % 10);
        swarm_pack(client->swarm, 1, "noise", args);
    }
}

static void pack_spawn_flood(BadClient *client) {
    while (client->swarm->out.size < FLOOD_BYTES) {
        Doc *args = swarm_args(client->swarm);
        doc_add_text(args, "kind", some_kind(client, client->choice));
        doc_add_point(args, "at", swarm_place(client->swarm, &client->random));
        swarm_pack(client->swarm, 1, "spawn", args);
    }
}

static const Misbehaviour misbehaviours[] = {
    {pack_rubbish, 0.5},
    {pack_rubbish, 0.5, .greets = true},
    {pack_rubbish, 0.5, .to_http = true},
    {pack_nothing},
    {pack_wrong_token},
    {pack_half_a_call, .greets = true},
    {pack_damaged_calls, 0.2, .greets = true},
    {pack_odd_calls, 0.2, .greets = true},
    {pack_odd_calls, 0.2, .greets = true, .deaf = true},
    {pack_subscribe, .greets = true, .deaf = true},
    {pack_query_flood, 0.01, .greets = true},
    {pack_query_flood, 0.01, .greets = true, .deaf = true},
    {pack_noise_flood, 0.01, .greets = true},
    {pack_spawn_flood, 0.01, .greets = true},
};

BadClient *bad_client_new(Swarm *swarm, uint64_t seed, uint32_t index) {
    BadClient *client = memory_new(1, sizeof *client);
    *client = (BadClient){swarm, index, random_stream(seed, index)};
    return client;
}

static void rest(BadClient *client) {
    client->link = NULL;
    client->next_s =
        swarm_now_s() + random_unit(&client->visits) * client->swarm->longest_visit_s / 8;
}

static void vanish(BadClient *client) {
    swarm_socket_close(client->link, client->choice >> 16 & 1);
    rest(client);
}

void bad_client_free(BadClient *client) {
    if (client->link)
        vanish(client);
    free(client);
}

static void on_lost(void *client, const char *why) {
    (void)why;
    rest(client);
}

static void begin_visit(BadClient *client, double now_s) {
    Swarm *swarm = client->swarm;
    client->random = random_next(&client->visits);
    client->choice = below(client, UINT32_MAX);
    const Misbehaviour *misbehaviour = client->misbehaviour =
        &misbehaviours[below(client, COUNT_OF(misbehaviours))];
    // Those that send only once wait long enough, at times, to meet the daemon's deadlines.
    double longest_s = misbehaviour->every_s ? swarm->longest_visit_s / 4 : 2 * swarm->max_stall_s;
    client->ends_s = now_s + random_unit(&client->random) * longest_s;
    SwarmSocketOptions options = {
        .websocket = !misbehaviour->to_http && swarm_uses_websocket(client->index),
        .receive_buffer_bytes = misbehaviour->deaf ? SMALL_BUFFER_BYTES : 0,
        .on_lost = on_lost,
        .context = client};
    if (!(client->link = swarm_connect(swarm, options, options.websocket || misbehaviour->to_http)))
        return;
    swarm->counts.bad_visits++;
    swarm_socket_set_reading(client->link, !misbehaviour->deaf);
    if (misbehaviour->greets) {
        Doc *args = swarm_args(swarm);
        doc_add_text(args, "token", swarm->tokens[TOKEN_MISBEHAVING]);
        swarm_pack(swarm, 1, "hello", args);
        swarm_send(swarm, client->link);
    }
}

bool bad_client_turn(BadClient *client, double now_s) {
    Swarm *swarm = client->swarm;
    if (client->link && (swarm->leaving || now_s >= client->ends_s)) {
        vanish(client);
    } else if (!client->link && !swarm->leaving && now_s >= client->next_s) {
        begin_visit(client, now_s);
    } else if (client->link && now_s >= client->next_s && !swarm_socket_unsent(client->link)) {
        client->misbehaviour->pack(client);
        swarm->counts.bad_bytes += swarm->out.size;
        swarm_send(swarm, client->link);
        client->next_s =
            client->misbehaviour->every_s ? now_s + client->misbehaviour->every_s : INFINITY;
    }
    return client->link != NULL;
}
