#include "session/read/recorded.h"

#include "base/text.h"
#include "session/format/parts.h"
#include "session/read/lookup.h"
#include "sim/view/answer.h"

#include <string.h>

const SceneAgent *recorded_agent(const Scene *scene, uint32_t id) {
    for (uint32_t i = 0; i < scene->count; i++)
        if (scene->agents[i].id == id)
            return &scene->agents[i];
    return NULL;
}

static void add_place(Doc *map, const int32_t at_cm[3]) {
    Doc *at = doc_add_list(map, "at");
    for (int axis = 0; axis < 3; axis++)
        doc_add_float(at, NULL, at_cm[axis] / 100.0);
}

// `keys` ends with NULL.
static void copy_fields(Doc *result, Span part, const char *const *keys) {
    const Doc *map = part_unpack(result->arena, part);
    for (; *keys; keys++) {
        if (doc_get(map, *keys))
            doc_add_copy(result, *keys, doc_get(map, *keys));
        else
            doc_add_nil(result, *keys);
    }
}

static void add_percepts(const SceneAgent *agent, Doc *result) {
    Doc *list = doc_add_list(result, "percepts");
    for (uint32_t i = 0; i < agent->percept_count; i++) {
        const ScenePercept *percept = &agent->percepts[i];
        Doc *item = doc_add_map(list, NULL);
        doc_add_int(item, "id", percept->id);
        doc_add_text(item, "sense", percept->sense);
        doc_add_float(item, "level", percept->level / 100.0);
        doc_add_bool(item, "visible", percept->visible);
        add_place(item, percept->at_cm);
    }
}

static void add_outline(const SceneAgent *agent, const Doc *status, Doc *result) {
    doc_add_int(result, "id", agent->id);
    add_place(result, agent->at_cm);
    doc_add_int(result, "facing", agent->facing_deg);
    DOC_EACH(field, status)
        doc_add_copy(result, field->key, field);
}

void recorded_inspect(const SceneAgent *agent, Doc *result) {
    add_outline(agent, part_unpack(result->arena, agent->status), result);
    copy_fields(result, agent->decision,
                (const char *[]){"doing", "reason", "rule", "since", "active", "action", NULL});
    doc_add_map(result, "blackboard");
    doc_add_map(result, "brains");
    add_percepts(agent, result);
}

void recorded_agents(const Scene *scene, const char *kind, Doc *result) {
    Doc *list = doc_add_list(result, "agents");
    for (uint32_t i = 0; i < scene->count; i++) {
        const Doc *status = part_unpack(result->arena, scene->agents[i].status);
        if (!kind || text_same(kind, doc_text(doc_get(status, "kind"), "")))
            add_outline(&scene->agents[i], status, doc_add_map(list, NULL));
    }
}

static void add_line(Doc *lines, const char *section, const char *verdict, const char *text) {
    Doc *line = doc_add_map(lines, NULL);
    doc_add_text(line, "section", section);
    doc_add_text(line, "text", text);
    doc_add_int(line, "depth", 0);
    doc_add_text(line, "verdict", verdict);
}

static const char *percept_words(Session *session, const ScenePercept *percept, Arena *arena) {
    return arena_printf(arena, "It %s %s at [%.1f, %.1f], by %s, with signal %.2f",
                        percept->visible ? "sees" : "knows of",
                        percept->id ? lookup_label(session, percept->id, arena) : "a noise",
                        percept->at_cm[0] / 100.0, percept->at_cm[1] / 100.0, percept->sense,
                        percept->level / 100.0);
}

void recorded_why(Session *session, const Scene *scene, const SceneAgent *agent, uint32_t subject,
                  Doc *result) {
    Arena *arena = result->arena;
    doc_add_int(result, "agent", agent->id);
    copy_fields(result, agent->status, (const char *[]){"name", "kind", NULL});
    doc_add_int(result, "tick", scene->tick);
    copy_fields(result, agent->decision,
                (const char *[]){"doing", "since", "reason", "rule", NULL});
    add_percepts(agent, result);
    Doc *answer = doc_add_list(result, "answer");
    if (!doc_bool(doc_get(part_unpack(arena, agent->status), "alive"), true))
        doc_add_int(
            answer_line(answer, "died", NULL,
                        arena_printf(arena, "%s died (%s)", lookup_label(session, agent->id, arena),
                                     doc_text(doc_get(result, "reason"), ""))),
            "tick", part_u32(result, "since"));
    Doc *lines = doc_add_list(result, "lines");
    const char *rule = doc_text(doc_get(result, "rule"), "");
    add_line(lines, "decision", "chosen",
             arena_printf(arena, "It chose '%s' at tick %u: %s%s%s%s",
                          doc_text(doc_get(result, "doing"), "nothing"), part_u32(result, "since"),
                          doc_text(doc_get(result, "reason"), "it has no brain"),
                          *rule ? "  [" : "", rule, *rule ? "]" : ""));
    const char *about_subject = NULL;
    for (uint32_t i = 0; i < agent->percept_count; i++) {
        const char *words = percept_words(session, &agent->percepts[i], arena);
        add_line(lines, "perception", "note", words);
        if (subject && agent->percepts[i].id == subject)
            about_subject = words;
    }
    if (about_subject)
        add_line(lines, "subject", "held", about_subject);
    else if (subject)
        add_line(
            lines, "subject", "failed",
            arena_printf(arena, "It has no percept of %s", lookup_label(session, subject, arena)));
}
