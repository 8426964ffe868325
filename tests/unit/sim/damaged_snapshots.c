// Snapshots that have been tampered with must be refused, or else run safely.
#include "base/random.h"
#include "sim/action/action.h"
#include "sim/state/action_args.h"
#include "sim/state/snapshot.h"
#include "sim/view/scene.h"
#include "tests/unit/sim/each_world.h"
#include "tests/unit/sim/trial.h"

#include <stdlib.h>

static bool restores(World *world) {
    Bytes snapshot = {0};
    sim_snapshot(world, &snapshot);
    World *restored = sim_restore(sim_defs(world), bytes_span(&snapshot), 1, NULL);
    bool restored_any = restored != NULL;
    sim_free(restored);
    bytes_free(&snapshot);
    return restored_any;
}

static void check_arguments(World *world, const char *name) {
    Act *act = NULL;
    for (int tick = 0; tick < 600 || (!act && tick < 900); tick++) {
        sim_step(world);
        act = NULL;
        AGENT_EACH(slot, world) {
            ck_assert_msg(action_args_are_sound(world->defs, &world->acts[slot]), "%s", name);
            act = world->acts[slot].action ? &world->acts[slot] : act;
        }
    }
    ck_assert_msg(act && restores(world), "%s", name);
    const Act sound = *act;
    act->arg_types[0] = sound.arg_types[0] == VALUE_BOOL ? VALUE_SYMBOL : VALUE_BOOL;
    ck_assert_msg(!restores(world), "%s", name);
    *act = sound;
    act->arg_types[0] = VALUE_NONE;
    act->arg_ids[0] = 249;
    ck_assert_msg(!restores(world), "%s", name);
}

TEST(a_running_actions_arguments_must_fit_its_parameters) {
    for_each_world(check_arguments);
}

// What is accepted must then run, show itself and be explained without a fault for ASan to find.
static void exercise(World *world, int ticks) {
    while (ticks--) {
        sim_scene(world);
        sim_step(world);
    }
    const Scene *scene = sim_scene(world);
    for (uint32_t i = 0; i < scene->count; i++) {
        Arena arena = {0};
        Doc *args = doc_new(&arena, DOC_MAP);
        doc_add_int(args, "id", scene->agents[i].id);
        sim_explain(world, args, doc_new(&arena, DOC_MAP), NULL);
        sim_query(world, "inspect", args, doc_new(&arena, DOC_MAP), NULL);
        arena_free(&arena);
    }
}

static void check_damage(World *world, const char *name) {
    const char *rounds = getenv("DAMAGE_ROUNDS");
    Random random = 9;
    Bytes snapshot = {0}, damaged = {0};
    int refused = 0;
    run(world, 150);
    sim_snapshot(world, &snapshot);
    for (long round = rounds ? strtol(rounds, NULL, 10) : 30; round > 0; round--) {
        damaged.size = 0;
        bytes_add(&damaged, snapshot.data, snapshot.size);
        for (uint32_t i = random_below(&random, 24) + 1; i > 0; i--) {
            uint8_t *byte = &damaged.data[random_below(&random, (uint32_t)damaged.size)];
            *byte = i % 2 ? (uint8_t)random_next(&random) : *byte ^ 1 << random_below(&random, 8);
        }
        damaged.size -= round % 10 ? 0 : random_below(&random, (uint32_t)damaged.size);
        World *restored = sim_restore(sim_defs(world), bytes_span(&damaged), 1, NULL);
        refused += !restored;
        if (restored)
            exercise(restored, 7);
        sim_free(restored);
    }
    ck_assert_msg(refused >= 3, "%s", name);
    bytes_free(&snapshot);
    bytes_free(&damaged);
}

TEST(a_damaged_snapshot_is_refused_or_runs_safely) {
    for_each_world(check_damage);
}

typedef LIST(uint8_t *) Rows;

// Saves the world with that field at `value` in each row. False if they all had it already.
static bool save_with(World *world, Rows rows, const Field *field, uint8_t value, Bytes *out) {
    Bytes kept = {0};
    uint8_t changed[8] = {value};
    size_t size = field_size(field->type);
    bool differs = false;
    for (size_t i = 0; i < rows.count; i++) {
        bytes_add(&kept, rows.items[i] + field->offset, size);
        differs |= memcmp(rows.items[i] + field->offset, changed, size) != 0;
        memcpy(rows.items[i] + field->offset, changed, size);
    }
    if (differs)
        sim_snapshot(world, out);
    for (size_t i = 0; i < rows.count; i++)
        memcpy(rows.items[i] + field->offset, kept.data + i * size, size);
    bytes_free(&kept);
    return differs;
}

// Returns how many of the changes were accepted.
static int change_each_field(World *world, const Layout *layout, Rows rows) {
    int accepted = 0;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const Field *field = &layout->fields.items[i];
        // The writer itself goes by an agent's kind.
        if (field_size(field->type) > 8 || strcmp(field->name, "agent.kind") == 0)
            continue;
        for (int value = 0; value <= (field->type <= FIELD_u32 || field->type == FIELD_tick);
             value++) {
            Bytes changed = {0};
            World *restored = save_with(world, rows, field, (uint8_t)value, &changed)
                                  ? sim_restore(world->defs, bytes_span(&changed), 1, NULL)
                                  : NULL;
            accepted += restored != NULL;
            if (restored)
                exercise(restored, 90);
            sim_free(restored);
            bytes_free(&changed);
        }
    }
    return accepted;
}

static int change_tables(World *world) {
    Rows rows = {0};
    int accepted = 0;
    for (int index = 0; index < TABLE_COUNT; index++, rows.count = 0) {
        StateTable table = snapshot_table(world, index);
        for (size_t i = 0; i < table.count; i++)
            if (index < TABLE_AGENTS || world->agents[i].id)
                LIST_PUSH(rows, (uint8_t *)table.rows + i * table.stride);
        accepted += change_each_field(world, table.layout, rows);
    }
    for (uint32_t kind = 0; kind < world->defs->kind_count; kind++, rows.count = 0) {
        AGENT_EACH(slot, world) {
            if (world->agents[slot].kind == kind + 1)
                LIST_PUSH(rows, world->rows[slot]);
        }
        accepted += change_each_field(world, &world->defs->kinds[kind].layout, rows);
    }
    LIST_FREE(rows);
    return accepted;
}

// DISAGREE_ROUNDS tries every world, at that many moments.
static void check_disagreeing(World *world, const char *name) {
    const char *rounds = getenv("DISAGREE_ROUNDS");
    for (long round = rounds ? strtol(rounds, NULL, 10) : !strcmp(name, "ambush"); round > 0;
         round--) {
        run(world, 300);
        ck_assert_msg(change_tables(world) > 20, "%s", name);
    }
}

TEST(a_snapshot_whose_fields_disagree_is_refused_or_runs_safely) {
    for_each_world(check_disagreeing);
}

// The built-in worlds may have no search under way, and then their pools are empty.
TEST(a_snapshot_whose_search_maps_disagree_is_refused_or_runs_safely) {
    Trial *trial = trial_new("%skinds:\n  searcher:\n    extends: human\n    faction: soldiers\n"
                             "    senses: {skin: {type: touch, notices: [enemy]}}\n"
                             "    targets: {foe: {when: it.is(enemy)}}\n    search: {for: foe}\n"
                             "    machines: {m: {repeat: true, execute: search}}\n"
                             "spawn:\n  - {kind: searcher, name: s, count: 2, area: [2, 2, 6, 6]}\n"
                             "  - {kind: player, count: 2, area: [34, 14, 38, 18]}\n",
                             trial_field());
    trial_call(trial, "stimulus", "name: s_1, subject: 3, at: [20, 10]");
    trial_call(trial, "stimulus", "name: s_2, subject: 4, at: [20, 10]");
    trial_run(trial, 75);
    ck_assert_uint_eq(trial->world->pool.count, 2);
    ck_assert_int_gt(change_tables(trial->world), 20);
    trial_free(trial);
}
