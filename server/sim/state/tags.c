#include "sim/state/tags.h"

#include "sim/state/presence.h"
#include "sim/state/runtime.h"

// Returns whether anything changed.
static bool retag(Self *self, Tags add, Tags remove, Handle by) {
    const Tags fixed = TAG(dead) | TAG(changed);
    Tags before = self->agent->tags, after = (before | (add & ~fixed)) & ~(remove & ~fixed);
    if (before == after)
        return false;
    self->agent->tags = after;
    // What a thing does to itself, as a door that is used, is its user's doing.
    const Presence *changer = world_presence(self->world, by);
    if (by == self->handle && self->agent->user)
        changer = world_presence(self->world, self->agent->user);
    self->agent->changer = changer ? (uint16_t)(changer->kind->index + 1) : 0;
    Doc *event = self_emit(self, "tags");
    defs_add_tags(self->defs, event, "added", after & ~before);
    defs_add_tags(self->defs, event, "removed", before & ~after);
    if (changer)
        doc_add_int(event, "by", changer->id);
    return true;
}

void world_tag(World *world, Handle agent, Tags add, Tags remove, Handle by) {
    if (!world_presence(world, agent))
        return;
    Self self = world_self(world, handle_slot(agent));
    if (!retag(&self, add, remove, by))
        return;
    self_wake(&self);
    world_refresh(world, self.slot);
}

typedef struct {
    Handle agent, by;
    Tags add, remove;
} QueuedTags;

static void apply_tags(World *world, const void *data) {
    const QueuedTags *queued = data;
    world_tag(world, queued->agent, queued->add, queued->remove, queued->by);
}

void self_tag(Self *self, Handle agent, Tags add, Tags remove) {
    if (agent != self->handle)
        self_queue(self, apply_tags, &(QueuedTags){agent, self->handle, add, remove},
                   sizeof(QueuedTags));
    else if (retag(self, add, remove, agent) && !self->world->runtime->parallel)
        world_refresh(self->world, self->slot);
}
