#include "session/rerun/compare.h"

#include "base/doc_json.h"
#include "session/format/parts.h"

#include <string.h>

static bool same_bytes(Span a, Span b) {
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

static const char *words(Arena *arena, const Doc *value) {
    if (!value)
        return "nothing";
    Bytes json = {0};
    doc_to_json(value, &json);
    const char *text = arena_text(arena, bytes_text(&json));
    bytes_free(&json);
    return text;
}

// `keys` ends with NULL.
static const char *compare_fields(Arena *arena, const char *prefix, const Doc *recorded,
                                  const Doc *now, const char *const *keys) {
    for (; *keys; keys++) {
        const Doc *a = doc_get(recorded, *keys), *b = doc_get(now, *keys);
        if (a && b ? !doc_equal(a, b) : a != b)
            return arena_printf(arena, "its %s%s was %s, and is now %s", prefix, *keys,
                                words(arena, a), words(arena, b));
    }
    return NULL;
}

// Actions are compared only if both runs have one, since a gap between two is not a choice.
static const char *compare_decisions(Arena *arena, Span recorded, Span now, bool choice_only) {
    static const char *const choice[] = {"name", "target", NULL};
    static const char *const detail[] = {"name", "target", "to", "gait", NULL};
    if (same_bytes(recorded, now))
        return NULL;
    const Doc *a = part_unpack(arena, recorded), *b = part_unpack(arena, now);
    const char *text = compare_fields(arena, "", a, b, (const char *[]){"doing", "active", NULL});
    a = doc_get(a, "action");
    b = doc_get(b, "action");
    if (text || (choice_only && !(a && b)))
        return text;
    return compare_fields(arena, "action's ", a, b, choice_only ? choice : detail);
}

const char *compare_choice(Arena *arena, const SceneAgent *recorded, const SceneAgent *now) {
    return compare_decisions(arena, recorded->decision, now->decision, true);
}

bool compare_is_same_decision(Arena *arena, const SceneAgent *recorded, const SceneAgent *now) {
    return !compare_fields(arena, "", part_unpack(arena, recorded->decision),
                           part_unpack(arena, now->decision),
                           (const char *[]){"doing", "reason", NULL});
}

static const char *pose_words(Arena *arena, const SceneAgent *agent) {
    return arena_printf(arena, "at (%.2f, %.2f, %.2f) facing %d", agent->at_cm[0] / 100.0,
                        agent->at_cm[1] / 100.0, agent->at_cm[2] / 100.0, agent->facing_deg);
}

static bool same_percepts(const SceneAgent *a, const SceneAgent *b) {
    bool same = a->percept_count == b->percept_count;
    for (uint32_t i = 0; same && i < a->percept_count; i++) {
        const ScenePercept *x = &a->percepts[i], *y = &b->percepts[i];
        same = x->id == y->id && x->level == y->level && x->visible == y->visible &&
               memcmp(x->at_cm, y->at_cm, sizeof x->at_cm) == 0;
    }
    return same;
}

const char *compare_agents(Arena *arena, const SceneAgent *recorded, const SceneAgent *now) {
    const char *text = compare_decisions(arena, recorded->decision, now->decision, false);
    if (!text && !same_bytes(recorded->status, now->status))
        text = compare_fields(arena, "", part_unpack(arena, recorded->status),
                              part_unpack(arena, now->status),
                              (const char *[]){"kind", "alive", "health", "tags", NULL});
    if (!text && (memcmp(recorded->at_cm, now->at_cm, sizeof now->at_cm) != 0 ||
                  recorded->facing_deg != now->facing_deg))
        text = arena_printf(arena, "it was %s, and is now %s", pose_words(arena, recorded),
                            pose_words(arena, now));
    return text || same_percepts(recorded, now) ? text : "what it perceives differs";
}
