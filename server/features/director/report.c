// The director's state, for the `director` topic, `inspect` and `why`.
#include "features/director/director.h"
#include "mind/trace.h"
#include "sim/view/scene_cache.h"

static void add_area(const World *world, Doc *parent, const char *key, uint32_t index) {
    Box box = level_area(world->defs->level, index)->bounds;
    Doc *bounds = doc_add_list(parent, key);
    const float corners[] = {box.low.x, box.low.y, box.high.x, box.high.y};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        doc_add_float(bounds, NULL, corners[i]);
}

// In hundredths, so that the topic changes no more often than anyone could see.
static double rounded(float meter) {
    return maths_round(meter * 100) / 100.0;
}

static void add_player(const World *world, uint32_t slot, Doc *out) {
    const WatchedPlayer *watched = director_player(world, slot);
    Briefing briefing = director_briefing(world, slot);
    doc_add_float(out, "meter", rounded(watched->meter));
    doc_add_float(out, "stress", rounded(watched->stress));
    doc_add_int(out, "area", briefing.area);
    Doc *cues = doc_add_list(out, "cues");
    for (int cue = 0; cue < CUE_COUNT; cue++)
        if (watched->cues & 1 << cue)
            doc_add_text(cues, NULL, cue_names[cue]);
    Doc *zone = doc_add_list(out, "zone");
    Nearby nearby = {.count = 0};
    if (briefing.area >= 0 && briefing.zone_rings >= 0)
        director_nearby(world->space, (uint32_t)briefing.area, briefing.zone_rings, &nearby);
    for (uint32_t i = 0; i < nearby.count; i++)
        add_area(world, zone, NULL, nearby.areas[i]);
}

static bool is_open(const World *world, uint32_t slot, const Branch *branch) {
    return branch->open || *ROW_AT(bool, world->rows[slot], branch->offset);
}

static void add_role(const World *world, uint32_t slot, Doc *out) {
    const Role *role = director_role(world, slot);
    const CastDef *cast = director_cast(world, slot);
    if (cast->stalks)
        doc_add_text(out, "stage", role->back ? "back" : "front");
    if (director_job_area(world, role)) {
        doc_add_text(out, "task", director_task_text(cast, role->task));
        doc_add_int(out, "area", role->area);
        doc_add_float(out, "priority", role->priority);
        add_area(world, out, "bounds", role->area);
    }
    Doc *unlocked = doc_add_list(out, "unlocked");
    for (size_t i = 0; i < cast->branches.count; i++)
        if (is_open(world, slot, &cast->branches.items[i]))
            doc_add_text(unlocked, NULL, defs_text(world->defs, cast->branches.items[i].name));
}

static Doc *add_agent(const World *world, Doc *list, uint32_t slot) {
    Doc *agent = doc_add_map(list, NULL);
    doc_add_int(agent, "id", world->presences[slot].id);
    return agent;
}

static uint64_t mix_role(uint64_t key, const World *world, uint32_t slot) {
    const Role *role = director_role(world, slot);
    const CastDef *cast = director_cast(world, slot);
    uint64_t open = 0;
    for (size_t i = 0; i < cast->branches.count; i++)
        open = 2 * open + is_open(world, slot, &cast->branches.items[i]);
    key = scene_mix(key, world->presences[slot].id, (uint32_t)role->task << 1 | role->back);
    key = scene_mix(key, role->area, maths_bits(role->priority));
    return scene_mix(key, (uint32_t)(open >> 32), (uint32_t)open);
}

static uint64_t mix_player(uint64_t key, const World *world, uint32_t slot) {
    const WatchedPlayer *watched = director_player(world, slot);
    Briefing briefing = director_briefing(world, slot);
    key = scene_mix(key, world->presences[slot].id, watched->cues);
    key = scene_mix(key, maths_bits((float)rounded(watched->meter)),
                    maths_bits((float)rounded(watched->stress)));
    key = scene_mix(key, (uint32_t)briefing.area, (uint32_t)briefing.zone_rings);
    // Links decide which areas a search zone holds.
    return briefing.zone_rings > 0 ? scene_mix(key, 0, space_ways_hash(world->space)) : key;
}

uint64_t director_report_key(const World *world) {
    uint64_t key = scene_mix(SCENE_KEY, director_state(world)->checkpoint,
                             (uint32_t)director_pacing_name(world) << 1 | director_enabled(world));
    AGENT_EACH(slot, world) {
        if (!director_cast(world, slot))
            continue;
        key = director_is_cast(world, slot) ? mix_role(key, world, slot) : key;
        key = director_is_player(world, slot) ? mix_player(key, world, slot) : key;
    }
    return key;
}

void director_report(World *world, Doc *out) {
    Doc *cast = doc_new(out->arena, DOC_LIST);
    AGENT_EACH(slot, world)
        if (director_is_cast(world, slot))
            add_role(world, slot, add_agent(world, cast, slot));
    if (!cast->count && !director_def(world)->declared)
        return;
    doc_add_bool(out, "enabled", director_enabled(world));
    doc_add_text(out, "pacing", pacing_names[director_pacing_name(world)]);
    doc_add_int(out, "checkpoint", director_state(world)->checkpoint);
    doc_add(out, "cast", cast);
    Doc *list = doc_add_list(out, "players");
    float threat = 0, stress = 0;
    AGENT_EACH(slot, world) {
        if (!director_is_player(world, slot))
            continue;
        add_player(world, slot, add_agent(world, list, slot));
        threat = maths_max(threat, director_player(world, slot)->meter);
        stress = maths_max(stress, director_player(world, slot)->stress);
    }
    doc_add_float(out, "threat", rounded(threat));
    doc_add_float(out, "stress", rounded(stress));
}

void director_inspect(Self *self, Doc *out) {
    if (director_role(self->world, self->slot))
        add_role(self->world, self->slot, doc_add_map(out, "job"));
    if (director_player(self->world, self->slot))
        add_player(self->world, self->slot, doc_add_map(out, "threat"));
}

static void explain_branches(Self *self, const CastDef *cast) {
    for (size_t i = 0; i < cast->branches.count; i++) {
        const Branch *branch = &cast->branches.items[i];
        bool open = is_open(self->world, self->slot, branch);
        trace_line(&self->mind, 1, open ? TRACE_HELD : TRACE_FAILED, branch->where,
                   "the branch %s is %s", defs_text(self->defs, branch->name),
                   open ? "unlocked" : "locked");
    }
}

void director_explain(Self *self) {
    const World *world = self->world;
    const Role *role = director_role(world, self->slot);
    if (!role)
        return;
    const CastDef *cast = director_cast(world, self->slot);
    Mind *mind = &self->mind;
    const JobRule *rule = director_rule_of(world, self->slot);
    if (director_job_area(world, role))
        trace_line(mind, 0, TRACE_NOTE, rule ? rule->where : cast->where,
                   "the director told it %.1f s ago to %s in area %u, at priority %g: %s",
                   world_age_s(world, role->given_at), director_task_text(cast, role->task),
                   role->area, role->priority, rule ? rule->reason : "a client asked");
    else
        trace_line(mind, 0, TRACE_NOTE, cast->where, "the director has given it no job");
    if (cast->stalks && role->staged_at)
        trace_line(mind, 1, TRACE_NOTE, cast->where, "it has been %s for %.0f s, at %s pacing",
                   role->back ? "backstage" : "on stage", world_age_s(world, role->staged_at),
                   pacing_names[director_pacing_name(world)]);
    const WatchedPlayer *focus = world_presence(world, role->focus)
                                     ? director_player(world, handle_slot(role->focus))
                                     : NULL;
    if (focus && mind->trace)
        trace_line(mind, 1, TRACE_NOTE, cast->where,
                   "the threat meter of %s stands at %.2f, which only the director knows",
                   world_label(world, role->focus, mind->trace->arena), focus->meter);
    explain_branches(self, cast);
}
