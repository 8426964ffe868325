// A client that misbehaves, in one way for each visit, and then vanishes.
#include "sim/state/state.h"
#include "soak/swarm/inner.h"

#include <string.h>

enum { FLOOD_BYTES = 16 << 10, ODD_DEPTH = 3, SMALL_BUFFER_BYTES = 4 << 10 };

typedef struct {
    void (*pack)(Pest *pest); // appends to the swarm's `out`
    double every_s;           // 0 for once
    bool greets, deaf, to_http;
} Habit;

struct Pest {
    Swarm *swarm;
    uint32_t index;
    Random visits, random; // the second is this visit's
    const Habit *habit;
    uint32_t choice; // within the habit, for the whole visit
    Link *link;
    double next_s, ends_s;
};

static uint32_t below(Pest *pest, size_t count) {
    return random_below(&pest->random, (uint32_t)count);
}

static const char *some_kind(const Pest *pest, uint32_t draw) {
    const Defs *defs = pest->swarm->defs;
    return defs->kinds[draw % defs->kind_count].text;
}

static void add_odd_number(Pest *pest, Doc *parent, const char *key) {
    static const double numbers[] = {0, 1, 2, 9, 50, 0.5, -1, 1e6, 1e9, -1e9, 0x1p53, NAN};
    doc_add_float(parent, key, numbers[below(pest, below(pest, 4) ? 5 : COUNT_OF(numbers))]);
}

static void add_odd_fields(Pest *pest, const SchemaFields *fields, Doc *map, int depth);

// Mostly of the right type, so that it gets past the schema to the code behind.
static void add_odd_value(Pest *pest, const SchemaType *type, Doc *parent, const char *key,
                          int depth) {
    static const char *const texts[] = {"", "poses", "open", "run", "wait", "\x1b[2J", "../.."};
    bool fits = type && depth < ODD_DEPTH && below(pest, 20);
    SchemaShape shape = fits ? type->shape : (SchemaShape)below(pest, SCHEMA_ANY_LIST);
    if (fits && shape == SCHEMA_LIST_OF) {
        Doc *list = doc_add_list(parent, key);
        for (uint32_t count = below(pest, 4); count > 0; count--)
            add_odd_value(pest, type->item, list, NULL, depth + 1);
    } else if (fits && shape == SCHEMA_NAMED) {
        add_odd_fields(pest, &type->named->fields, doc_add_map(parent, key), depth + 1);
    } else if (shape == SCHEMA_TEXT || shape == SCHEMA_BYTES) {
        doc_add_text(parent, key,
                     below(pest, 2) ? texts[below(pest, COUNT_OF(texts))]
                                    : some_kind(pest, below(pest, UINT16_MAX)));
    } else if (shape == SCHEMA_ID) {
        doc_add_int(parent, key,
                    below(pest, 2) ? below(pest, 40) : FIRST_CLIENT_ID + below(pest, 1000));
    } else if (shape == SCHEMA_POINT) {
        doc_add_point(parent, key, swarm_place(pest->swarm, &pest->random));
    } else if (shape == SCHEMA_BOOL) {
        doc_add_bool(parent, key, below(pest, 2));
    } else if (shape == SCHEMA_INT || shape == SCHEMA_FLOAT) {
        add_odd_number(pest, parent, key);
    } else {
        doc_add_map(parent, key);
    }
}

// What it spawns is never kept, or the world would only fill up.
static void add_odd_fields(Pest *pest, const SchemaFields *fields, Doc *map, int depth) {
    for (size_t i = 0; i < fields->count; i++) {
        const SchemaField *field = &fields->items[i];
        if (field->required || strcmp(field->name, "id") == 0 ||
            (strcmp(field->name, "keep") != 0 && below(pest, 5) == 0))
            add_odd_value(pest, field->type, map, field->name, depth);
    }
}

static void pack_odd_calls(Pest *pest) {
    const Schema *schema = pest->swarm->schema;
    for (uint32_t count = 1 + below(pest, 20); count > 0; count--) {
        const SchemaEntry *method = schema->sections[SCHEMA_METHODS]
                                        .items[below(pest, schema->sections[SCHEMA_METHODS].count)];
        Doc *args = swarm_args(pest->swarm);
        add_odd_fields(pest, &method->fields, args, 0);
        swarm_pack(pest->swarm, below(pest, 4), method->name, args);
    }
}

static void pack_damaged_calls(Pest *pest) {
    Bytes *out = &pest->swarm->out;
    pack_odd_calls(pest);
    uint32_t at = below(pest, out->size);
    out->data[at] = (uint8_t)below(pest, 256);
}

static void pack_half_a_call(Pest *pest) {
    pack_odd_calls(pest);
    pest->swarm->out.size -= 1 + below(pest, 4);
}

static void pack_rubbish(Pest *pest) {
    // No start, a list of four billion, a text of four gigabytes, and an upgrade that never ends.
    static const char *const starts[] = {"", "\xdd\xff\xff\xff\xff", "\x93\x02\xdb\xff\xff\xff\xff",
                                         "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nHost: "};
    const char *start = starts[below(pest, COUNT_OF(starts))];
    Bytes *out = &pest->swarm->out;
    bytes_add(out, start, strlen(start));
    bool nests = below(pest, 4) == 0;
    for (uint32_t count = 1u << below(pest, 17); count > 0; count--)
        *bytes_extend(out, 1) = nests ? 0x91 : (uint8_t)below(pest, 256);
}

static void pack_nothing(Pest *pest) {
    (void)pest;
}

static void pack_wrong_token(Pest *pest) {
    pack_odd_calls(pest);
    Doc *args = swarm_args(pest->swarm);
    doc_add_text(args, "token", "guess");
    swarm_pack(pest->swarm, 1, "hello", args);
}

static void pack_subscribe(Pest *pest) {
    static const char *const names[] = {"poses", "percepts", "decisions", "events", "paths"};
    Doc *args = swarm_args(pest->swarm), *topics = doc_add_list(args, "topics");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        doc_add_text(topics, NULL, names[i]);
    swarm_pack(pest->swarm, 1, "subscribe", args);
}

static void pack_query_flood(Pest *pest) {
    static const char *const methods[] = {"stats", "agents", "world", "describe", "save", "why"};
    Doc *args = swarm_args(pest->swarm);
    size_t choice = pest->choice % (COUNT_OF(methods) + 1);
    if (choice == COUNT_OF(methods) - 1)
        doc_add_int(args, "id", 1);
    for (int i = 0; i < 100; i++) {
        if (choice < COUNT_OF(methods))
            swarm_pack(pest->swarm, 1, methods[choice], args);
        else
            pack_subscribe(pest);
    }
}

static void pack_noise_flood(Pest *pest) {
    while (pest->swarm->out.size < FLOOD_BYTES) {
        Doc *args = swarm_args(pest->swarm);
        doc_add_point(args, "at", swarm_place(pest->swarm, &pest->random));
        doc_add_int(args, "radius", 1 << pest->choice % 10);
        swarm_pack(pest->swarm, 1, "noise", args);
    }
}

static void pack_spawn_flood(Pest *pest) {
    while (pest->swarm->out.size < FLOOD_BYTES) {
        Doc *args = swarm_args(pest->swarm);
        doc_add_text(args, "kind", some_kind(pest, pest->choice));
        doc_add_point(args, "at", swarm_place(pest->swarm, &pest->random));
        swarm_pack(pest->swarm, 1, "spawn", args);
    }
}

static const Habit habits[] = {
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

Pest *pest_new(Swarm *swarm, uint64_t seed, uint32_t index) {
    Pest *pest = memory_new(1, sizeof *pest);
    *pest = (Pest){swarm, index, random_stream(seed, index)};
    return pest;
}

static void rest(Pest *pest) {
    pest->link = NULL;
    pest->next_s = swarm_now_s() + random_unit(&pest->visits) * pest->swarm->longest_visit_s / 8;
}

static void vanish(Pest *pest) {
    link_close(pest->link, pest->choice >> 16 & 1);
    rest(pest);
}

void pest_free(Pest *pest) {
    if (pest->link)
        vanish(pest);
    free(pest);
}

static void on_lost(void *pest, const char *why) {
    (void)why;
    rest(pest);
}

static void begin_visit(Pest *pest, double now_s) {
    Swarm *swarm = pest->swarm;
    pest->random = random_next(&pest->visits);
    pest->choice = below(pest, UINT32_MAX);
    const Habit *habit = pest->habit = &habits[below(pest, COUNT_OF(habits))];
    // Those that send only once wait long enough, at times, to meet the daemon's deadlines.
    double longest_s = habit->every_s ? swarm->longest_visit_s / 4 : 2 * swarm->max_stall_s;
    pest->ends_s = now_s + random_unit(&pest->random) * longest_s;
    LinkOptions options = {.websocket = !habit->to_http && swarm_uses_websocket(pest->index),
                           .receive_buffer_bytes = habit->deaf ? SMALL_BUFFER_BYTES : 0,
                           .on_lost = on_lost,
                           .context = pest};
    if (!(pest->link = swarm_connect(swarm, options, options.websocket || habit->to_http)))
        return;
    swarm->counts.pest_visits++;
    link_set_reading(pest->link, !habit->deaf);
    if (habit->greets) {
        Doc *args = swarm_args(swarm);
        doc_add_text(args, "token", swarm->tokens[ROLE_GAME]);
        swarm_pack(swarm, 1, "hello", args);
        swarm_send(swarm, pest->link);
    }
}

bool pest_turn(Pest *pest, double now_s) {
    Swarm *swarm = pest->swarm;
    if (pest->link && (swarm->leaving || now_s >= pest->ends_s)) {
        vanish(pest);
    } else if (!pest->link && !swarm->leaving && now_s >= pest->next_s) {
        begin_visit(pest, now_s);
    } else if (pest->link && now_s >= pest->next_s && !link_unsent(pest->link)) {
        pest->habit->pack(pest);
        swarm->counts.pest_bytes += swarm->out.size;
        swarm_send(swarm, pest->link);
        pest->next_s = pest->habit->every_s ? now_s + pest->habit->every_s : INFINITY;
    }
    return pest->link != NULL;
}
