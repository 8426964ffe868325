// The state as bytes, and as hashes.
#include "base/rows.h"
#include "sim/state/snapshot.h"

#include <string.h>
#include <xxhash.h>

StateTable snapshot_table(const World *world, int index) {
    const Defs *defs = world->defs;
    const StateTable tables[TABLE_COUNT] = {
        {"clock", &defs->clock_layout, (void *)&world->clock, sizeof(Clock), 1},
        {"world", &defs->layout, world->row, defs->layout.size, 1},
        {"letters", &defs->letter_layout, world->letters.items, sizeof(Letter),
         world->letters.count},
        {"departures", &defs->departure_layout, world->departures.items, sizeof(Departure),
         world->departures.count},
        {"pool", &defs->pool_layout, world->pool.rows, defs->pool_layout.size, world->pool.count},
        {"agents", &defs->agent_layout, world->agents, sizeof(Agent), world->slots},
        {"poses", &defs->pose_layout, world->poses, sizeof(Pose), world->slots},
        {"walkers", &defs->walker_layout, world->walkers, sizeof(Walker), world->slots},
        {"acts", &defs->act_layout, world->acts, sizeof(Act), world->slots},
        {"hands", &defs->act_layout, world->hands, sizeof(Act), world->slots},
        {"paces", &defs->pace_layout, world->paces, sizeof(Pace), world->slots},
    };
    return tables[index];
}

typedef struct {
    const World *world;
    Arena arena;
    Bytes *out;
    bool *used; // by Name
    const RowWriter *writer;
} Saver;

static void open_table(Saver *saver, const char *name, const Layout *layout, size_t count) {
    saver->writer = row_writer(&saver->arena, layout);
    bytes_add_text(saver->out, name);
    bytes_add_varint(saver->out, count);
    row_write_layout(saver->writer, saver->out);
}

static void save_row(Saver *saver, const void *row) {
    row_write(saver->writer, row, saver->out);
    row_mark_names(saver->writer, row, saver->used, names_count(saver->world->defs->names));
}

static void save_tables(Saver *saver) {
    const World *world = saver->world;
    for (int i = 0; i < TABLE_COUNT; i++) {
        StateTable table = snapshot_table(world, i);
        open_table(saver, table.name, table.layout, table.count);
        for (size_t row = 0; row < table.count; row++)
            save_row(saver, (const uint8_t *)table.rows + row * table.stride);
    }
    uint32_t *counts = ARENA_NEW(&saver->arena, uint32_t, world->defs->kind_count);
    AGENT_EACH(slot, world)
        counts[world->presences[slot].kind->index]++;
    for (const Kind *kind = world->defs->kinds;
         kind != world->defs->kinds + world->defs->kind_count; kind++) {
        if (!counts[kind->index])
            continue;
        open_table(saver, arena_printf(&saver->arena, SNAPSHOT_KIND_PREFIX "%s", kind->text),
                   &kind->layout, counts[kind->index]);
        for (uint32_t slot = 0; slot < world->slots; slot++)
            if (world->presences[slot].kind == kind)
                save_row(saver, world->rows[slot]);
    }
}

static void save_spawns(Saver *saver) {
    const World *world = saver->world;
    const Defs *defs = world->defs;
    open_table(saver, "spawns", spawn_record_layout(defs, &saver->arena), defs->spawns.count);
    for (size_t i = 0; i < defs->spawns.count; i++) {
        SpawnRecord record = spawn_record_of(defs, &defs->spawns.items[i]);
        save_row(saver, &record);
    }
    open_table(saver, "origins", spawn_origin_layout(&saver->arena), world->slots);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        save_row(saver, &world->agents[slot].origin);
}

void sim_snapshot(const World *world, Bytes *out) {
    const Defs *defs = world->defs;
    Saver saver = {.world = world, .out = out};
    saver.used = ARENA_NEW(&saver.arena, bool, names_count(defs->names));
    bytes_add(out, SNAPSHOT_MAGIC, strlen(SNAPSHOT_MAGIC));
    bytes_add_varint(out, SNAPSHOT_VERSION);
    bytes_add_varint(out, defs->fingerprint);
    bytes_add_varint(out, (uint64_t)defs->rate);
    bytes_add_varint(out, world->tick);
    bytes_extend(out, sizeof(uint64_t));
    size_t start = out->size;
    save_tables(&saver);
    save_spawns(&saver);
    uint64_t size = out->size - start;
    memcpy(out->data + start - sizeof size, &size, sizeof size);
    for (Name name = 1; name < names_count(defs->names); name++) {
        if (!saver.used[name])
            continue;
        bytes_add_varint(out, name);
        bytes_add_text(out, defs_text(defs, name));
    }
    bytes_add_varint(out, NAME_NONE);
    arena_free(&saver.arena);
}

void sim_hash_agents(const World *world, void (*visit)(void *context, uint32_t id, uint64_t hash),
                     void *context) {
    Arena arena = {0};
    Bytes bytes = {0};
    StateTable tables[TABLE_COUNT];
    const RowWriter *writers[TABLE_COUNT],
        **by_kind = ARENA_NEW(&arena, const RowWriter *, world->defs->kind_count);
    for (int i = TABLE_AGENTS; i < TABLE_COUNT; i++) {
        tables[i] = snapshot_table(world, i);
        writers[i] = row_writer(&arena, tables[i].layout);
    }
    AGENT_EACH(slot, world) {
        const Kind *kind = world->presences[slot].kind;
        if (!by_kind[kind->index])
            by_kind[kind->index] = row_writer(&arena, &kind->layout);
        bytes.size = 0;
        for (int i = TABLE_AGENTS; i < TABLE_COUNT; i++)
            row_write(writers[i], (const uint8_t *)tables[i].rows + slot * tables[i].stride,
                      &bytes);
        row_write(by_kind[kind->index], world->rows[slot], &bytes);
        visit(context, world->agents[slot].id, XXH3_64bits_withSeed(bytes.data, bytes.size, slot));
    }
    bytes_free(&bytes);
    arena_free(&arena);
}

static void collect(void *bytes, uint32_t id, uint64_t hash) {
    (void)id;
    bytes_add(bytes, &hash, sizeof hash);
}

uint64_t sim_hash(const World *world) {
    Arena arena = {0};
    Bytes bytes = {0};
    for (int i = 0; i < TABLE_AGENTS; i++) {
        StateTable table = snapshot_table(world, i);
        const RowWriter *writer = row_writer(&arena, table.layout);
        for (size_t row = 0; row < table.count; row++)
            row_write(writer, (const uint8_t *)table.rows + row * table.stride, &bytes);
    }
    sim_hash_agents(world, collect, &bytes);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (!world->agents[slot].id)
            bytes_add_varint(&bytes, world->agents[slot].generation);
    uint64_t hash = XXH3_64bits_withSeed(bytes.data, bytes.size, world->tick);
    bytes_free(&bytes);
    arena_free(&arena);
    return hash;
}
