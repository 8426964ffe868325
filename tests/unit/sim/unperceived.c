// Whatever an agent has not perceived can be changed, and it decides exactly as it did.
//
// The agent shares a hall with a player. Silent bystanders, whom it has been told of, stand in
// sealed closets in that hall. In a twin of the world they move, claim desks, light torches, die
// and leave; strangers arrive there, and a door and a lamp there are opened, locked and put out.
#include "tests/unit/sim/trial.h"

#include <string.h>

enum { WIDTH = 44, HEIGHT = 24, CLOSETS = 3, BYSTANDERS = 4, TICKS = 600, SEEDS = 2 };
static const int CLOSET_X[CLOSETS] = {12, 22, 32}, CLOSET_Y = 12;

static const char *hall(Arena *arena) {
    char *text = ARENA_NEW(arena, char, (size_t)HEIGHT *(WIDTH + 5) + 1), *out = text;
    for (int y = 0; y < HEIGHT; y++) {
        out = (char *)memset(out, ' ', 4) + 4;
        for (int x = 0; x < WIDTH; x++) {
            bool wall = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
            for (int i = 0; i < CLOSETS; i++) {
                int dx = abs(x - CLOSET_X[i]), dy = abs(y - CLOSET_Y), ring = dx > dy ? dx : dy;
                wall |= ring == 2 || ring == 3;
            }
            *out++ = wall ? '#' : '.';
        }
        *out++ = '\n';
    }
    return text;
}

static Trial *open_hall(const Defs *standard, const Kind *kind, bool omniscient) {
    Arena arena = {0};
    const char *own_side = kind->faction ? standard->faction_names[kind->faction] : "soldiers";
    const char *other_side = strcmp(own_side, "players") == 0 ? "soldiers" : "players";
    Trial *trial = trial_new(
        "level:\n  rows: |\n%s"
        "kinds:\n"
        "  subject: {extends: %s, omniscient: %s, tracker: false}\n"
        "  silent: {extends: human, body: {noise: {sneak: 0, walk: 0, run: 0}, corpse: 2}}\n"
        "  ally: {extends: silent, faction: %s}\n"
        "  foe: {extends: silent, faction: %s}\n"
        "  rival: {extends: player, faction: %s, body: {health: 100000}}\n"
        "spawn:\n"
        "  - {kind: subject, name: subject, at: [5.5, 5.5]}\n"
        "  - {kind: rival, name: rival, at: [40.5, 20.5]}\n"
        "  - {kind: foe, name: b0, at: [11.5, 11.5]}\n  - {kind: ally, name: b1, at: [13.5, "
        "13.5]}\n"
        "  - {kind: foe, name: b2, at: [21.5, 11.5]}\n  - {kind: ally, name: b3, at: [23.5, "
        "13.5]}\n"
        "  - {kind: desk, name: desk, at: [12.5, 12.5]}\n  - {kind: desk, at: [3.5, 20.5]}\n"
        "  - {kind: locker, name: locker, at: [22.5, 12.5]}\n  - {kind: locker, at: [40.5, 3.5]}\n"
        "  - {kind: door, name: door, at: [33.5, 11.5]}\n"
        "  - {kind: door, name: hatch, at: [33.5, 13.5]}\n"
        "  - {kind: light, name: lamp, at: [32.5, 12.5]}\n",
        hall(&arena), kind->text, omniscient ? "true" : "false", own_side, other_side, other_side);
    arena_free(&arena);
    return trial;
}

static void play_in_the_open(Trial *trial, Random random, int tick) {
    if (tick == 90)
        for (int i = 0; i < BYSTANDERS; i++)
            trial_call(trial, "stimulus", "name: subject, subject: %d, at: [%d, 7]", 3 + i,
                       12 + 5 * i);
    if (tick >= 240 && tick % 60 == 0) {
        float x = random_between(&random, 3, 40);
        trial_call(trial, "order", "name: rival, action: go_to, args: {to: [%.1f, 7.5], gait: run}",
                   x);
    }
}

static void meddle(Trial *trial, Random *random, int tick) {
    char name[] = {'b', (char)('0' + random_below(random, BYSTANDERS)), 0};
    const Presence *who = world_presence(trial->world, world_find_named(trial->world, name));
    // All four must still be there to be spoken of.
    uint32_t deed = random_below(random, tick > 90 ? 5 : 3);
    int closet = CLOSET_X[random_below(random, CLOSETS)];
    if (!who || who->tags & TAG(dead))
        return;
    if (deed == 0)
        trial_call(trial, "move", "name: %s, to: [%d.5, 13.5]", name, closet - 1);
    else if (deed == 1)
        trial_call(trial, "order", "name: %s, action: use, args: {thing: %d}", name,
                   who->at.x < 17 ? 7 : 9);
    else if (deed == 2)
        trial_call(trial, "order", "name: %s, action: toggle, args: {tag: torch}", name);
    else if (deed == 3)
        trial_call(trial, "damage", "name: %s, amount: 1000", name);
    else
        trial_call(trial, "despawn", "name: %s", name);
}

static void change_the_closets(Trial *trial, Random *random) {
    const char *how = random_below(random, 2) ? "add" : "remove";
    uint32_t deed = random_below(random, 3);
    if (deed == 0)
        trial_call(trial, "tag", "name: door, %s: [locked]", how);
    else if (deed == 1)
        trial_call(trial, "tag", "name: lamp, %s: ['off']", how);
    else
        trial_call(trial, "spawn", "kind: %s, at: [%d.5, 13.5]", *how == 'a' ? "foe" : "ally",
                   CLOSET_X[random_below(random, CLOSETS)]);
}

// A walker with no way to its goal searches again when any obstacle changes, so each twin has a
// door that does, though not the same one.
static void swing_doors(Trial *plain, Trial *twin, bool open) {
    trial_call(plain, "tag", "name: hatch, %s: [open]", open ? "add" : "remove");
    trial_call(twin, "tag", "name: door, %s: [open]", open ? "add" : "remove");
}

static bool decide_alike(Trial *a, Trial *b) {
    Self x = trial_agent(a, "subject"), y = trial_agent(b, "subject");
    return x.agent->doing == y.agent->doing && x.agent->rule == y.agent->rule &&
           x.agent->random == y.agent->random && x.act->action == y.act->action &&
           vec3_distance(x.pose->at, y.pose->at) == 0 && x.pose->facing_deg == y.pose->facing_deg;
}

// The first tick at which the twins decide differently, or 0.
static int first_difference(const Defs *standard, const Kind *kind, bool omniscient,
                            uint64_t seed) {
    Trial *plain = open_hall(standard, kind, omniscient),
          *twin = open_hall(standard, kind, omniscient);
    Random meddling = random_stream(seed, 0);
    int differs_at = 0;
    for (int tick = 1;
         tick <= TICKS && !differs_at && self_alive((Self[]){trial_agent(plain, "subject")});
         tick++) {
        play_in_the_open(plain, random_stream(seed, (uint64_t)tick), tick);
        play_in_the_open(twin, random_stream(seed, (uint64_t)tick), tick);
        if (tick % 20 == 1)
            meddle(twin, &meddling, tick);
        if (tick % 40 == 11)
            change_the_closets(twin, &meddling);
        if (tick % 70 == 0)
            swing_doors(plain, twin, tick % 140);
        trial_run(plain, 1);
        trial_run(twin, 1);
        differs_at = decide_alike(plain, twin) ? 0 : tick;
    }
    trial_free(plain);
    trial_free(twin);
    return differs_at;
}

TEST(no_standard_kind_acts_on_what_it_has_not_perceived) {
    Trial *library = trial_new("%s", trial_field());
    const Defs *defs = library->world->defs;
    int tried = 0;
    for (const Kind *kind = defs->kinds; kind != defs->kinds + defs->kind_count; kind++) {
        if (!kind->brain_count || kind->body.type != BODY_CREATURE || kind->omniscient)
            continue;
        tried++;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            int tick = first_difference(defs, kind, false, seed + (uint64_t)kind->index * SEEDS);
            ck_assert_msg(!tick, "a %s knew too much at tick %d", kind->text, tick);
        }
    }
    ck_assert_int_ge(tried, 10);
    trial_free(library);
}

TEST(an_omniscient_kind_does) {
    Trial *library = trial_new("%s", trial_field());
    const Defs *defs = library->world->defs;
    ck_assert_int_gt(first_difference(defs, defs_kind(defs, "soldier", NULL), true, 1), 0);
    trial_free(library);
}
