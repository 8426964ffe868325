#include "features/tracker/tracker.h"
#include "base/sort.h"
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"

STATE_FIELDS(Tracker, TRACKER_STATE, tracker_fields);

static const float FASTEST_BEEP_S = 0.3f, SLOWEST_BEEP_S = 1.2f, BEEP_ALARM = 0.12f;
static const float BLIP_LASTS_S = 1.5f;

// NULL for a kind that has none.
static Tracker *tracker_of(const Kind *kind, uint8_t *row) {
    const TrackerDef *def = kind->features[FEATURE_tracker];
    return def ? ROW_AT(Tracker, row, def->offset) : NULL;
}

static bool picks_up(const TrackerDef *def, const Presence *holder, const Presence *other) {
    Vec2 way = vec3_toward(holder->at, other->at);
    return other != holder && vec3_distance(holder->at, other->at) <= def->range_m &&
           vec2_length(other->velocity) >= def->least_speed_mps &&
           (def->angle_deg >= 360 ||
            vec2_dot(way, vec2_heading(holder->facing_deg)) >= def->cos_half * vec2_length(way));
}

bool tracker_shows(const World *world, const Presence *holder, const Presence *other) {
    const Tracker *tracker = tracker_of(holder->kind, world->rows[handle_slot(holder->handle)]);
    return tracker && tracker->on &&
           picks_up(holder->kind->features[FEATURE_tracker], holder, other);
}

static bool is_nearer(const void *first, const void *second, const void *context) {
    const Presence *a = *(const Presence *const *)first, *b = *(const Presence *const *)second,
                   *holder = context;
    float a_m = vec3_distance(holder->at, a->at), b_m = vec3_distance(holder->at, b->at);
    return a_m < b_m || (a_m == b_m && a->id < b->id);
}

typedef LIST(const Presence *) Blips;

// The nearest first.
static Blips sweep(Self *self, const TrackerDef *def) {
    const Presence *holder = &self->world->presences[self->slot];
    Blips blips = {0};
    POINTS_EACH(point, &self->world->creatures, holder->at, def->range_m) {
        const Presence *other = &self->world->presences[point->item];
        if (picks_up(def, holder, other))
            LIST_PUSH_IN(self_scratch(self), blips, other);
    }
    SORT(blips.items, blips.count, is_nearer, holder);
    return blips;
}

// It beeps faster as the nearest blip closes in.
static void act(Self *self) {
    const TrackerDef *def = self->kind->features[FEATURE_tracker];
    Tracker *tracker = tracker_of(self->kind, self->mind.row);
    if (!tracker->on || self->mind.now < tracker->next_at)
        return;
    Blips blips = sweep(self, def);
    float share =
        blips.count ? vec3_distance(self->pose->at, blips.items[0]->at) / def->range_m : 0;
    tracker->next_at =
        world_after(self->world, FASTEST_BEEP_S + (SLOWEST_BEEP_S - FASTEST_BEEP_S) * share);
    if (!blips.count)
        return;
    tracker->blip = blips.items[0]->at;
    tracker->blip_at = self->mind.now;
    Doc *list = doc_add_list(self_emit(self, "tracker"), "blips");
    for (size_t i = 0; i < blips.count; i++)
        doc_add_point(list, NULL, blips.items[i]->at);
    if (def->beep_m > 0)
        self_noise(self, &(Noise){.at = self->pose->at,
                                  .radius_m = def->beep_m,
                                  .alarm = BEEP_ALARM,
                                  .name = def->beep,
                                  .by = self->handle});
}

static Status track(Self *self, const Value *args) {
    Tracker *tracker = tracker_of(self->kind, self->mind.row);
    if (!tracker)
        return action_fail(self, "its kind has no `tracker`");
    tracker->on = args[0].as.truth;
    return STATUS_SUCCESS;
}

QUERY(ask_on) {
    const Tracker *tracker = tracker_of(self->kind, self->mind.row);
    return cell_bool(tracker && tracker->on);
}

QUERY(ask_blip) {
    const Tracker *tracker = tracker_of(self->kind, self->mind.row);
    bool fresh = tracker && beliefs_age_s(self, tracker->blip_at) <= BLIP_LASTS_S;
    return cell_point(fresh ? tracker->blip : point_none());
}

static const ActionDef actions[] = {
    {"track",
     "Switches its motion tracker on or off.",
     {{"on", VALUE_BOOL, "true", "False switches it off."}},
     AT_ONCE(track)},
    {0},
};

static const QueryDef queries[] = {
    {"tracker.on",
     VALUE_BOOL,
     {0},
     ask_on,
     "Whether its motion tracker is on.",
     .words = "its tracker is on|its tracker is off"},
    {"tracker.blip",
     VALUE_POINT,
     {0},
     ask_blip,
     "The nearest movement that its motion tracker shows, or none.",
     .words = "its tracker shows movement|its tracker shows no movement|the blip on its tracker"},
    {0},
};

static void inspect(Self *self, Doc *out) {
    const Tracker *tracker = tracker_of(self->kind, self->mind.row);
    const TrackerDef *def = self->kind->features[FEATURE_tracker];
    if (!tracker)
        return;
    Doc *map = doc_add_map(out, "tracker");
    doc_add_bool(map, "on", tracker->on);
    doc_add_float(map, "range", def->range_m);
}

extern const LoadSection tracker_section;

const Feature tracker_feature = {.name = "tracker",
                                 .keys = &tracker_section,
                                 .actions = actions,
                                 .queries = queries,
                                 .act = act,
                                 .inspect = inspect};
