#include "sim/tick/preview.h"

#include "sim/state/presence.h"
#include "sim/state/snapshot_notes.h"
#include "sim/tick/inputs.h"
#include "sim/tick/tick.h"

static bool shows_at_once(const Doc *entry) {
    return inputs_show_at_once(doc_text(doc_get(entry, "method"), ""));
}

// The first queued input that the world, or its preview, does not show. It is found by counting,
// since the queue is tidied as it grows.
static const Doc *first_unshown(const Inputs *inputs) {
    const Doc *entry = doc_first(inputs->queued);
    for (uint32_t passed = 0; entry && passed < inputs->previews; entry = entry->next)
        passed += shows_at_once(entry);
    return entry;
}

// Applies them in a copy, up to `last` or to the end.
static void snapshot_until(const World *world, const Doc *last, Bytes *out) {
    const Doc *entry = first_unshown(&world->runtime->inputs);
    size_t start = out->size;
    sim_snapshot(world, out);
    World *copy =
        entry ? sim_restore(world->defs, (Span){out->data + start, out->size - start}, 1, NULL)
              : NULL;
    if (!copy)
        return;
    copy->runtime->inputs.next_client_id = world->runtime->inputs.next_client_id;
    for (; entry; entry = entry == last ? NULL : entry->next)
        sim_resubmit(copy, entry);
    // They happen at the next tick's time, which will then come again.
    copy->clock.now++;
    tick_apply_inputs(copy);
    world_merge(copy);
    world_publish(copy);
    copy->clock.now--;
    out->size = start;
    sim_snapshot(copy, out);
    sim_free(copy);
}

void preview_snapshot(const World *world, Bytes *out) {
    snapshot_until(world, NULL, out);
}

static void exchange(World *world, World *other) {
    World held = *world;
    *world = *other;
    *other = held;
    world->runtime->state_changes++;
}

void preview_begin(World *world) {
    Inputs *inputs = &world->runtime->inputs;
    const Doc *last = NULL;
    uint32_t previews = 0;
    DOC_EACH(entry, inputs->queued) {
        previews += shows_at_once(entry);
        last = shows_at_once(entry) ? entry : last;
    }
    Bytes snapshot = {0};
    snapshot_until(world, last, &snapshot);
    SnapshotEdits edits = {0};
    World *shown =
        snapshot_read(world->defs, NULL, bytes_span(&snapshot), world->runtime, &edits, NULL);
    snapshot_notes_end(&edits, NULL);
    bytes_free(&snapshot);
    if (!shown)
        return;
    exchange(world, shown);
    if (inputs->hidden)
        world_free(shown); // an earlier preview
    else
        inputs->hidden = shown;
    inputs->previews = previews;
    if (last == inputs->queued->last)
        inputs->pending.count = 0;
}

bool preview_end(World *world) {
    Inputs *inputs = &world->runtime->inputs;
    if (!inputs->hidden)
        return false;
    exchange(world, inputs->hidden);
    world_free(inputs->hidden);
    inputs->hidden = NULL;
    inputs->previews = 0;
    return true;
}

bool sim_is_preview(const World *world) {
    return world->runtime->inputs.hidden;
}
