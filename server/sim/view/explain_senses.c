#include "sim/view/explain_senses.h"

#include "mind/trace.h"
#include "sim/perception/memory.h"
#include "sim/perception/sense_types.h"

static const char *const VERDICT_NAMES[] = {"perceived", "starting",     "knocked_out",  "ignored",
                                            "concealed", "out_of_range", "out_of_angle", "blocked",
                                            "too_faint", "still"};

static const char *signal_words(const Self *self, float level) {
    const MemoryDef *memory = &self->kind->memory;
    Arena *arena = self->mind.trace->arena;
    if (level >= memory->seen)
        return arena_printf(arena, "signal %.2f, past the threshold for seen (%g)", level,
                            memory->seen);
    if (level >= memory->suspicious)
        return arena_printf(arena,
                            "signal %.2f, past the threshold for suspicious (%g) but not seen (%g)",
                            level, memory->suspicious, memory->seen);
    return arena_printf(arena, "signal %.2f, below the threshold for suspicious (%g)", level,
                        memory->suspicious);
}

static void explain_percept(Self *self, const Percept *percept) {
    Arena *arena = self->mind.trace->arena;
    const char *what =
        percept->subject
            ? world_label(self->world, percept->subject, arena)
            : arena_printf(arena, "a sound (%s)",
                           defs_text(self->defs, memory_attention(&self->beliefs)->noise_name));
    trace_line(&self->mind, 0, TRACE_NOTE, (Where){0},
               "It %s %s%s at [%.1f, %.1f], %.1f m away (%s%s): %s",
               percept->visible    ? "sees"
               : percept->contacts ? "senses"
                                   : "remembers",
               what, percept->tags & TAG(dead) ? ", dead," : "", percept->at.x, percept->at.y,
               vec3_distance(percept->at, self->pose->at), defs_text(self->defs, percept->sense),
               percept->contacts ? ""
                                 : arena_printf(arena, ", %.1f s ago",
                                                world_age_s(self->world, percept->sensed_at)),
               signal_words(self, percept->level));
}

void explain_memory(Self *self) {
    if (self->kind->omniscient)
        trace_line(&self->mind, 0, TRACE_NOTE, self->kind->where,
                   "Its kind is omniscient, so it knows where everyone is");
    Percept percepts[KIND_MAX_MEMORY + 1];
    size_t count = memory_list(self, percepts);
    for (size_t i = 0; i < count; i++)
        explain_percept(self, &percepts[i]);
    if (!count && self->kind->sense_count && self_alive(self))
        trace_line(&self->mind, 0, TRACE_NOTE, (Where){0}, "It perceives and remembers nothing");
}

static float angle_off_deg(const Self *self, const Cone *cone, const Presence *subject) {
    return fabsf(maths_turn(senses_cone_deg(self, cone),
                            vec2_angle(vec3_toward(self->pose->at, subject->at))));
}

static const char *blocker_words(const Self *self, const Judgement *judgement) {
    Arena *arena = self->mind.trace->arena;
    if (judgement->barriers)
        return arena_printf(arena, "%d wall%s or door%s", judgement->barriers,
                            judgement->barriers > 1 ? "s" : "", judgement->barriers > 1 ? "s" : "");
    const SpaceHit *hit = &judgement->hit;
    const char *what = hit->obstacle
                           ? world_label(self->world, world_find(self->world, hit->obstacle), arena)
                           : hit->what;
    return arena_printf(arena, "%s at [%.1f, %.1f]", what ? what : "something", hit->at.x,
                        hit->at.y);
}

static const char *angle_words(const Self *self, const Cone *cone, const Presence *subject) {
    Arena *arena = self->mind.trace->arena;
    float off_deg = angle_off_deg(self, cone, subject);
    if (off_deg > cone->angle_deg / 2)
        return arena_printf(
            arena,
            "outside the angle: %.0f degrees off centre, and the cone '%s' reaches %g either side",
            off_deg, cone->name, cone->angle_deg / 2);
    return arena_printf(arena, "outside the vertical angle of the cone '%s', %g degrees",
                        cone->name, cone->vertical_deg);
}

static const char *strength_words(const Self *self, const Judgement *judgement) {
    Arena *arena = self->mind.trace->arena;
    const char *cone =
        judgement->cone
            ? arena_printf(arena, " in the cone '%s' (light %.2f, %.0f%% through smoke)",
                           judgement->cone->name, judgement->light, judgement->smoke * 100)
            : "";
    if (judgement->verdict == VERDICT_TOO_FAINT)
        return arena_printf(arena, "too faint%s, at %.0f%% of full strength", cone,
                            judgement->scale * 100);
    return arena_printf(
        arena, "perceived at %.1f m%s, %s", judgement->distance_m,
        judgement->came_round ? " by way of an opening" : cone,
        judgement->gain > 0
            ? arena_printf(arena, "adding %.2f to the signal each second", judgement->gain)
            : "at once");
}

static const char *verdict_words(const Self *self, const Sense *sense, const Presence *subject,
                                 const Judgement *judgement) {
    Arena *arena = self->mind.trace->arena;
    switch (judgement->verdict) {
    case VERDICT_STARTING:
        return arena_printf(arena, "not working yet: it starts %g s after spawning",
                            sense->delay_s);
    case VERDICT_KNOCKED_OUT:
        return arena_printf(
            arena, "knocked out for another %.1f s",
            -world_age_s(self->world, *ROW_AT(Tick, self->mind.row, sense->offset)));
    case VERDICT_IGNORED:
        return subject->tags & TAG(dead)
                   ? "it does not look for the dead"
                   : arena_printf(arena, "its `notices` has no aspect that a %s has",
                                  subject->kind->text);
    case VERDICT_CONCEALED:
        return subject->tags & TAG(hidden) ? "the subject is hidden"
                                           : "one of them is away, out of the level";
    case VERDICT_OUT_OF_RANGE:
        return arena_printf(arena, "out of range: %.1f m away, and %s %.1f m",
                            judgement->distance_m, sense->type->range_words, judgement->range_m);
    case VERDICT_OUT_OF_ANGLE: return angle_words(self, judgement->cone, subject);
    case VERDICT_STILL: return sense->type->still_words;
    case VERDICT_BLOCKED:
        if (sense->type->hears)
            return arena_printf(arena, "muffled by %s: %.1f m away, and its steps carry %.1f m",
                                blocker_words(self, judgement), judgement->distance_m,
                                judgement->range_m);
        return arena_printf(arena, "in range, but blocked by %s", blocker_words(self, judgement));
    default: return strength_words(self, judgement);
    }
}

// Returns whether the sense perceives the subject.
static bool explain_sense(Self *self, const Sense *sense, const Presence *subject, Doc *out) {
    Judgement judgement = senses_judge(self, sense, subject);
    const char *words = verdict_words(self, sense, subject, &judgement),
               *name = defs_text(self->defs, sense->name);
    bool perceived = judgement.verdict == VERDICT_PERCEIVED;
    trace_line(&self->mind, 1, perceived ? TRACE_HELD : TRACE_FAILED,
               judgement.cone ? judgement.cone->where : sense->where, "%s: %s", name, words);
    doc_add_text(out, "sense", name);
    doc_add_text(out, "type", sense->type->name);
    doc_add_text(out, "verdict", VERDICT_NAMES[judgement.verdict]);
    doc_add_text(out, "text", words);
    doc_add_float(out, "distance", judgement.distance_m);
    doc_add_float(out, "range", judgement.range_m);
    if (judgement.cone) {
        doc_add_text(out, "cone", judgement.cone->name);
        doc_add_float(out, "angle", angle_off_deg(self, judgement.cone, subject));
    }
    if (judgement.verdict == VERDICT_BLOCKED)
        doc_add_text(out, "blocked_by", blocker_words(self, &judgement));
    if (perceived)
        doc_add_float(out, "gain", judgement.gain);
    return perceived;
}

void explain_subject(Self *self, const Presence *subject, Doc *out) {
    const Percept *percept = self_alive(self) ? memory_find(&self->beliefs, subject->handle) : NULL;
    const char *who = world_label(self->world, subject->handle, self->mind.trace->arena);
    bool noticed = percept && percept->awareness != AWARE_NOT, perceived = false;
    doc_add_int(out, "id", subject->id);
    doc_add_text(out, "name", who);
    doc_add_bool(out, "noticed", noticed);
    doc_add_float(out, "level", percept ? percept->level : 0);
    doc_add_float(out, "suspicious", self->kind->memory.suspicious);
    doc_add_float(out, "seen", self->kind->memory.seen);
    Doc *senses = doc_add_list(out, "senses");
    if (!self_alive(self) || !self->kind->sense_count) {
        trace_line(&self->mind, 0, TRACE_FAILED, self->kind->where, "It cannot perceive %s: it %s",
                   who, self_alive(self) ? "has no senses" : "is dead");
        return;
    }
    Name relation = WORD_neutral + defs_relation(self->defs, self->kind, subject->kind);
    trace_line(
        &self->mind, 0, noticed ? TRACE_HELD : TRACE_FAILED, (Where){0}, "It has %s %s (%s): %s",
        noticed   ? "noticed"
        : percept ? "only a faint trace of"
                  : "not noticed",
        who, defs_text(self->defs, relation), signal_words(self, percept ? percept->level : 0));
    for (uint32_t i = 0; i < self->kind->sense_count; i++)
        perceived |=
            explain_sense(self, &self->kind->senses[i], subject, doc_add_map(senses, NULL));
    if (perceived && !percept)
        trace_line(
            &self->mind, 1, TRACE_NOTE, (Where){0},
            "That sense has not run since, or the memory is full of %d subjects that matter more",
            self->kind->memory.size);
}
