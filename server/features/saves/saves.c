// `save` and `load`. A save is "MENACE-SAVE1", a snapshot and its level's name (level_mark.h) as
// one zstd frame, and the XXH3 of all
// that in 8 bytes, highest first. zstd's own checksum would miss damage that unpacks to the same.
#include "features/features.h"
#include "features/game/game.h"
#include "features/saves/level_mark.h"
#include "sim/state/runtime.h"
#include "sim/state/snapshot_notes.h"
#include "sim/tick/inputs.h"
#include "sim/tick/preview.h"
#include "sim/tick/spawn_edits.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

static const char MAGIC[] = "MENACE-SAVE1";
enum { MAGIC_BYTES = sizeof MAGIC - 1, MAX_STATE_BYTES = 512 << 20, COMPRESSION_LEVEL = 1 };

enum { SEAL_BYTES = sizeof(XXH64_canonical_t) };

static XXH64_canonical_t seal_of(const void *data, size_t size) {
    XXH64_canonical_t seal;
    XXH64_canonicalFromHash(&seal, XXH3_64bits(data, size));
    return seal;
}

static bool is_sealed(const Doc *blob) {
    return blob->count >= MAGIC_BYTES + SEAL_BYTES &&
           memcmp(seal_of(blob->text, blob->count - SEAL_BYTES).digest,
                  blob->text + blob->count - SEAL_BYTES, SEAL_BYTES) == 0;
}

static SimResult save(const Request *request, Self *unused) {
    (void)unused;
    Bytes state = {0}, blob = {0};
    preview_snapshot(request->world, &state);
    level_mark_write(request->world, &state);
    bytes_add(&blob, MAGIC, MAGIC_BYTES);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    size_t room = ZSTD_compressBound(state.size), size = (size_t)-1;
    if (context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
        size = ZSTD_compress2(context, bytes_extend(&blob, room + SEAL_BYTES), room, state.data,
                              state.size);
    }
    bool made = !ZSTD_isError(size) && state.size <= MAX_STATE_BYTES;
    if (made) {
        size += MAGIC_BYTES;
        XXH64_canonical_t seal = seal_of(blob.data, size);
        memcpy(blob.data + size, &seal, SEAL_BYTES);
        doc_add_bytes(request->result, "state", (Span){blob.data, size + SEAL_BYTES});
        doc_add_int(request->result, "tick", request->world->tick);
        doc_add_text(request->result, "world", defs_name(request->world->defs));
    }
    ZSTD_freeCCtx(context);
    bytes_free(&state);
    bytes_free(&blob);
    return made ? SIM_OK
                : request_fail(request, SIM_REFUSED,
                               "the state is too large to save: the limit is %d MiB",
                               MAX_STATE_BYTES >> 20);
}

static World *open_save(const Request *request, SnapshotEdits *edits) {
    const Doc *blob = doc_get(request->args, "state");
    if (!blob || !blob->text || blob->count < MAGIC_BYTES ||
        memcmp(blob->text, MAGIC, MAGIC_BYTES - 1) != 0) {
        error_set(request->error, "this is not a save of Menace's");
        return NULL;
    }
    if (blob->text[MAGIC_BYTES - 1] != MAGIC[MAGIC_BYTES - 1]) {
        error_set(request->error, "this save is from a newer release, or is damaged");
        return NULL;
    }
    unsigned long long size =
        ZSTD_getFrameContentSize(blob->text + MAGIC_BYTES, blob->count - MAGIC_BYTES);
    if (size > MAX_STATE_BYTES && size < ZSTD_CONTENTSIZE_ERROR) {
        error_set(request->error, "this save says that it holds more than %d MiB",
                  MAX_STATE_BYTES >> 20);
        return NULL;
    }
    uint8_t *state =
        size <= MAX_STATE_BYTES && is_sealed(blob) ? memory_resize(NULL, size, 1) : NULL;
    World *world = NULL;
    if (state && ZSTD_decompress(state, size, blob->text + MAGIC_BYTES,
                                 blob->count - MAGIC_BYTES - SEAL_BYTES) == size)
        world = snapshot_read(request->world->defs, NULL, (Span){state, size},
                              request->world->runtime, edits, request->error);
    else
        error_set(request->error, "this save is damaged or cut short");
    if (world && !level_mark_fits(world, edits->rest, request->error)) {
        world_free(world);
        world = NULL;
    }
    free(state);
    return world;
}

static SimResult check_load(const Request *request) {
    SnapshotEdits edits = {0};
    World *trial = open_save(request, &edits);
    if (trial && !request->applying)
        spawn_edits_follow_quietly(trial, &edits);
    snapshot_notes_end(&edits, trial ? request->result : NULL);
    if (trial)
        world_free(trial);
    return trial ? SIM_OK : SIM_BAD_ARGUMENT;
}

static void apply_load(const Request *request, Self *unused) {
    (void)unused;
    SnapshotEdits edits = {0};
    World *world = request->world, *saved = open_save(request, &edits);
    if (!saved) {
        snapshot_notes_end(&edits, NULL);
        return;
    }
    uint32_t saved_tick = saved->tick;
    saved->clock.now++; // this tick, which has begun, is the one after the save's
    game_hand_over(world, saved, request->client);
    world_adopt(world, saved);
    doc_add_int(world_emit(world, "loaded", HANDLE_NONE), "saved_at", saved_tick);
    spawn_edits_follow(world, &edits);
    snapshot_notes_end(&edits, NULL);
}

static const InputDef inputs[] = {{"load", false, check_load, apply_load, .shows_at_once = true},
                                  {0}};
static const ViewDef views[] = {{"save", false, save}, {0}};

const Feature saves_feature = {.name = "saves", .inputs = inputs, .views = views};
