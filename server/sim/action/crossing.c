#include "sim/action/crossing.h"

#include "sim/action/action.h"
#include "sim/state/effects.h"
#include "sim/state/presence.h"

static void add_link(Doc *out, LinkType type, Vec3 from, Vec3 to) {
    doc_add_text(out, "how", link_type_names[type]);
    doc_add_point(out, "from", from);
    doc_add_point(out, "to", to);
}

void crossing_add_link(Doc *list, LinkType type, Vec3 from, Vec3 to) {
    add_link(doc_add_map(list, NULL), type, from, to);
}

void crossing_announce(Self *self) {
    const Walker *walker = self->walker;
    Doc *event = world_emit(self->world, "link", self->handle);
    add_link(event, walker->link_type, walker->link_from, walker->link_to);
    doc_add_float(event, "seconds", walker->link_s);
    // The walk gets a new id too, so that a game takes it up again afterwards.
    Act *legs = self_legs(self);
    uint32_t hands_id = self_hands(self)->intent_id;
    self->walker->link_intent = (legs->intent_id > hands_id ? legs->intent_id : hands_id) + 1;
    legs->intent_id = self->walker->link_intent + 1;
}

void crossing_finish(Self *self, const char *failure) {
    const float near_m = 1;
    Act *legs = self_legs(self);
    crowd_end_link(self->walker);
    if (failure && legs->intent == INTENT_GO_TO) {
        legs->report = (uint8_t)action_fail(self, failure);
    } else if (!failure && vec3_distance(self->pose->at, self->walker->link_to) > near_m) {
        // The pose that goes with this report may be yet to come, and it must not set off again.
        self->pose->at = self->walker->link_to;
        world_refresh(self->world, self->slot);
    }
}

void crossing_describe(const Self *self, Doc *out) {
    const Walker *walker = self->walker;
    doc_add_int(out, "id", self->walker->link_intent);
    doc_add_text(out, "name", "link");
    doc_add_text(out, "body", "animate");
    doc_add_point(out, "to", walker->link_to);
    doc_add_point(out, "ends_at", walker->link_to);
    doc_add_text(out, "animation", link_type_names[walker->link_type]);
    doc_add_float(out, "seconds", walker->link_s);
}
