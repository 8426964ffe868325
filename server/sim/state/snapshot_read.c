// A world from a snapshot that nobody trusts, under the same definitions or edited ones.
#include "base/rows.h"
#include "sim/state/action_args.h"
#include "sim/state/departures.h"
#include "sim/state/edits.h"
#include "sim/state/lapsed_params.h"
#include "sim/state/presence.h"
#include "sim/state/roll.h"
#include "sim/state/scenery.h"
#include "sim/state/snapshot.h"
#include "sim/state/snapshot_notes.h"

#include <string.h>

enum { MAX_NAMES = 1 << 22, MAX_TABLES = DEFS_MAX_KINDS + 64 };
// How far a body is moved to get it out of a wall that an edit has put round it.
static const float RESCUE_RANGE_M = 50;

typedef struct {
    World *world;
    Arena arena;
    RowContext context;
    const Defs *alike; // those that it was saved under, if the edit has kept their outline
    SnapshotEdits *edits;
    Error *error;
} Restorer;

static bool read_names(Restorer *restorer, Reader *in) {
    LIST(Name) names = {0};
    for (uint64_t saved; (saved = reader_varint(in)) != NAME_NONE;) {
        Span text = reader_text(in);
        if (saved >= MAX_NAMES || saved < names.count)
            return false;
        LIST_RESERVE_IN(&restorer->arena, names, saved + 1);
        names.count = saved + 1;
        names.items[saved] = names_find(restorer->world->defs->names,
                                        arena_copy(&restorer->arena, text.data, text.size));
    }
    restorer->context.names = names.items;
    restorer->context.name_count = (uint32_t)names.count;
    return !in->failed;
}

// Makes room for a table's rows. False if there cannot be that many.
static bool size_table(World *world, int index, uint64_t count, size_t bytes) {
    if (index == TABLE_LETTERS && count <= WORLD_MAX_LETTERS) {
        memset(LIST_RESERVE(world->letters, count), 0, count * sizeof(Letter));
        world->letters.count = count;
    } else if (index == TABLE_DEPARTURES && count && count <= WORLD_MAX_DEPARTURES) {
        memset(LIST_RESERVE(world->departures, count), 0, count * sizeof(Departure));
        world->departures.count = count;
    } else if (index == TABLE_POOL && count <= bytes / (world->defs->pool_layout.size / 2 + 1)) {
        // Its rows are large, so a snapshot may claim only about as many as it has bytes for.
        pool_resize(&world->pool, count, world->defs->pool_layout.size);
    } else if (index == TABLE_AGENTS && !world->slots && count <= WORLD_MAX_AGENTS) {
        world_reserve(world, world->slots = (uint32_t)count);
    }
    return snapshot_table(world, index).count == count;
}

static bool read_kind_rows(Restorer *restorer, const RowReader *reader, Reader header, Reader *in,
                           const Kind *kind, uint64_t count) {
    World *world = restorer->world;
    const LapsedParams *lapsed =
        lapsed_params_find(&restorer->arena, reader, header, &kind->layout, &restorer->context);
    for (uint32_t slot = 0; slot < world->slots && count; slot++) {
        if (!world->agents[slot].id || world->agents[slot].kind != kind->index + 1 ||
            world->rows[slot])
            continue;
        world->rows[slot] = world_new_row(world, kind);
        Reader saved = *in;
        if (!row_read(reader, in, world->rows[slot], restorer->error) ||
            (lapsed && !lapsed_params_undo(lapsed, saved, world->rows[slot], restorer->error)))
            return false;
        count--;
    }
    return !count || error_set(restorer->error, "it has rows for agents that it lacks");
}

static bool read_spawn_table(Restorer *restorer, Reader *in, bool origins, uint64_t count) {
    SnapshotEdits *edits = restorer->edits;
    const Layout *layout = origins ? spawn_origin_layout(&restorer->arena)
                                   : spawn_record_layout(restorer->world->defs, &restorer->arena);
    const RowReader *reader = row_reader(&restorer->arena, in, layout, &restorer->context);
    if (!reader || count > (origins ? WORLD_MAX_AGENTS : UINT16_MAX))
        return error_set(restorer->error, "a table is cut short");
    void *rows = arena_alloc(&edits->arena, (count + 1) * layout->size);
    for (size_t row = 0; row < count; row++)
        if (!row_read(reader, in, (uint8_t *)rows + row * layout->size, restorer->error))
            return false;
    if (origins)
        edits->origins = rows;
    else
        edits->spawns = rows;
    *(origins ? &edits->origin_count : &edits->spawn_count) = count;
    return true;
}

static bool read_table(Restorer *restorer, Reader *in) {
    World *world = restorer->world;
    Span text = reader_text(in);
    const char *name = arena_copy(&restorer->arena, text.data, text.size);
    uint64_t count = reader_varint(in);
    if (!restorer->context.exact && (strcmp(name, "spawns") == 0 || strcmp(name, "origins") == 0))
        return read_spawn_table(restorer, in, *name == 'o', count);
    int index = 0;
    while (index < TABLE_COUNT && strcmp(snapshot_table(world, index).name, name) != 0)
        index++;
    if (index == TABLE_POOL && !restorer->context.running)
        index = TABLE_COUNT;
    size_t prefix = strlen(SNAPSHOT_KIND_PREFIX);
    const Kind *kind = strncmp(name, SNAPSHOT_KIND_PREFIX, prefix) == 0
                           ? defs_kind(world->defs, name + prefix, NULL)
                           : NULL;
    if (kind && strcmp(kind->text, name + prefix) != 0)
        kind = NULL;
    const Layout *layout = kind                  ? &kind->layout
                           : index < TABLE_COUNT ? snapshot_table(world, index).layout
                                                 : NULL;
    Reader header = *in;
    const RowReader *reader = row_reader(&restorer->arena, in, layout, &restorer->context);
    if (!reader || count > WORLD_MAX_LETTERS || count * row_saved_size(reader) > in->rest.size)
        return error_set(restorer->error, "a table is cut short");
    if (kind && !restorer->context.exact)
        snapshot_note_kind(restorer->edits, kind, reader);
    else if (!kind && strncmp(name, SNAPSHOT_KIND_PREFIX, prefix) == 0)
        snapshot_note(restorer->edits, "dropped", "%u of the kind %.80s, which is no more",
                      (unsigned)count, name + prefix);
    if (kind)
        return read_kind_rows(restorer, reader, header, in, kind, count);
    if (!layout)
        return reader_take(in, count * row_saved_size(reader)) || !in->failed;
    if (!size_table(world, index, count, in->rest.size))
        return error_set(restorer->error, "the table '%s' has the wrong number of rows", name);
    StateTable table = snapshot_table(world, index);
    for (size_t row = 0; row < count; row++)
        if (!row_read(reader, in, (uint8_t *)table.rows + row * table.stride, restorer->error))
            return false;
    return true;
}

static bool is_sane(Vec3 at) {
    return fabsf(at.x) <= 1e7f && fabsf(at.y) <= 1e7f && fabsf(at.z) <= 1e7f;
}

static bool settle_slot(Restorer *restorer, uint32_t slot) {
    World *world = restorer->world;
    Agent *agent = &world->agents[slot];
    const Pose *pose = &world->poses[slot];
    if (agent->id && !agent->kind && !restorer->context.exact)
        agent->id = 0; // its kind is no more
    if (!agent->id) {
        *agent = (Agent){.generation = agent->generation};
        world->poses[slot] = (Pose){0};
        world->paces[slot] = (Pace){0};
        world->walkers[slot] = (Walker){0};
        world->acts[slot] = world->hands[slot] = (Act){0};
        return true;
    }
    uint32_t next_id =
        agent->id >= FIRST_CLIENT_ID ? world->clock.next_client_id : world->clock.next_id;
    if (!agent->kind || !world->rows[slot] || !agent->generation || agent->id >= next_id ||
        !is_sane(pose->at) || !is_sane(agent->size) ||
        !is_sane((Vec3){world->paces[slot].rise_m, world->paces[slot].spin_deg, 0}) ||
        !is_sane((Vec3){pose->velocity.x, pose->velocity.y, pose->facing_deg}) ||
        !action_args_are_sound(world->defs, &world->acts[slot]) ||
        !action_args_are_sound(world->defs, &world->hands[slot]))
        return error_set(restorer->error, "agent %u cannot be as it is saved", agent->id);
    world->touched[slot] = true;
    agent->carried |= !restorer->context.running;
    return true;
}

static bool order_agents(Restorer *restorer) {
    World *world = restorer->world;
    Sorted *ids = ARENA_NEW(&restorer->arena, Sorted, world->slots);
    size_t count = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!settle_slot(restorer, slot))
            return false;
        if (world->agents[slot].id)
            ids[count++] = (Sorted){world->agents[slot].id, slot};
    }
    sort_by_key(ids, count);
    for (size_t i = 0; i < count; i++) {
        if (i && ids[i].key == ids[i - 1].key)
            return error_set(restorer->error, "two agents have one id");
        LIST_PUSH(world->order, (uint32_t)ids[i].item);
    }
    return true;
}

// Fits what was saved to kinds and a level that may have changed.
static void refit(World *world) {
    AGENT_EACH(slot, world) {
        Agent *agent = &world->agents[slot];
        const BodyDef *body = &world->defs->kinds[agent->kind - 1].body;
        Vec3 *at = &world->poses[slot].at, floor;
        if (!(agent->tags & TAG(dead)))
            agent->health =
                agent->health > 0 ? maths_min(agent->health, body->health) : body->health;
        if (body->type != BODY_CREATURE)
            continue;
        agent->size = body->size;
        if (!(agent->tags & (TAG(away) | TAG(hidden))) &&
            !space_floor(world->space, *at, false, &floor) &&
            space_nearest(world->space, *at, body->radius_m, RESCUE_RANGE_M, &floor))
            *at = floor;
    }
}

// A running action keeps its symbols as numbers, which an edit may have shifted.
static void rename_arguments_of(const Restorer *restorer, Act *act) {
    for (int i = 0; i < MIND_MAX_PARAMS; i++)
        if (act->arg_types[i] == VALUE_SYMBOL)
            act->arg_ids[i] = names_find(restorer->world->defs->names,
                                         defs_text(restorer->alike, act->arg_ids[i]));
}

static void rename_arguments(const Restorer *restorer) {
    AGENT_EACH(slot, restorer->world) {
        rename_arguments_of(restorer, &restorer->world->acts[slot]);
        rename_arguments_of(restorer, &restorer->world->hands[slot]);
    }
}

static bool read_body(Restorer *restorer, Reader *in) {
    World *world = restorer->world;
    restorer->context.exact = reader_varint(in) == world->defs->fingerprint;
    restorer->context.running = restorer->context.exact || restorer->alike;
    uint64_t rate = reader_varint(in), tick = reader_varint(in), size = 0;
    const uint8_t *size_bytes = reader_take(in, sizeof size);
    if (size_bytes)
        memcpy(&size, size_bytes, sizeof size);
    Reader tables = {{reader_take(in, size), size}};
    if (!read_names(restorer, in) || !rate || rate > 100000 || tick > INT32_MAX)
        return error_set(restorer->error, "it is cut short");
    restorer->context.saved_rate = (uint32_t)rate;
    restorer->context.rate = (uint32_t)world->defs->rate;
    world->tick = (uint32_t)tick;
    world->clock.now = -1;
    for (int i = 0; tables.rest.size; i++)
        if (i == MAX_TABLES || !read_table(restorer, &tables))
            return false;
    if (world->clock.now < 0 || world->clock.now > INT32_MAX / 2 || !world->clock.next_id ||
        world->clock.next_client_id < FIRST_CLIENT_ID)
        return error_set(restorer->error, "its clock cannot be as it is saved");
    if (!order_agents(restorer))
        return false;
    roll_rebuild(world);
    departures_drop_kindless(world);
    if (!restorer->context.exact)
        refit(world);
    if (restorer->alike)
        rename_arguments(restorer);
    world_publish(world);
    return true;
}

World *snapshot_read(const Defs *defs, const Defs *alike, Span snapshot, Runtime *runtime,
                     SnapshotEdits *edits, Error *error) {
    snapshot_notes_begin(edits);
    Reader in = {snapshot};
    const uint8_t *magic = reader_take(&in, strlen(SNAPSHOT_MAGIC));
    if (!magic || memcmp(magic, SNAPSHOT_MAGIC, strlen(SNAPSHOT_MAGIC)) != 0) {
        error_set(error, "this is not a saved state of Menace's");
        return NULL;
    }
    uint64_t version = reader_varint(&in);
    if (version > SNAPSHOT_VERSION) {
        error_set(
            error,
            "this state was saved by a newer release, in format %llu; this one reads up to %d",
            (unsigned long long)version, SNAPSHOT_VERSION);
        return NULL;
    }
    Error cause = {"it has too many tables"};
    Restorer restorer = {
        .world = world_new(defs, runtime), .alike = alike, .edits = edits, .error = &cause};
    bool whole = read_body(&restorer, &in);
    edits->rest = in.rest;
    arena_free(&restorer.arena);
    if (whole)
        return restorer.world;
    world_free(restorer.world);
    error_set(error, "the saved state is damaged: %s", cause.message);
    return NULL;
}
