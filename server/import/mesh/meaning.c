// What a model's nodes and materials stand for, by their names and extras.
#include "base/text.h"
#include "import/mesh/model.h"

#include <string.h>

bool model_is_glass(const char *material) {
    for (; *material; material++) {
        char word[6] = "";
        for (size_t i = 0; i < sizeof word - 1 && material[i]; i++)
            word[i] = material[i];
        if (text_same(word, "glass"))
            return true;
    }
    return false;
}

const char *model_own_name(const ModelNode *node) {
    const char *colon = strchr(node->name, ':'), *bars = strstr(node->name, "__");
    return doc_text(doc_get(node->extras, "name"), colon ? colon + 1 : bars ? bars + 2 : NULL);
}

// "Door.001", "door_2", "Door (3)", "door:front" and "door__front" are all of the class door.
static const char *class_of(Arena *arena, const char *name) {
    const char *bars = strstr(name, "__");
    size_t length = strcspn(name, ":");
    length = bars && (size_t)(bars - name) < length ? (size_t)(bars - name) : length;
    while (length && strchr("0123456789._- ()\t", name[length - 1]))
        length--;
    return arena_copy(arena, name, length);
}

// A mesh called Block, Cover or Ladder is most likely just part of the level.
static bool marks_solid(const char *class_name, Meaning meaning) {
    static const char *const fittings[] = {"door", "window", "vent", "locker"};
    if (meaning.role != ROLE_SPAWN)
        return meaning.role != ROLE_PLACE && meaning.role != ROLE_LINK;
    for (size_t i = 0; i < COUNT_OF(fittings); i++)
        if (!strcmp(meaning.word, fittings[i]))
            return true;
    return strlen(class_name) == strlen("spawn_") + strlen(meaning.word);
}

Meaning model_meaning(Model *model, const ModelNode *node, bool solid) {
    LevelJob *job = model->job;
    const char *given = doc_text(doc_get(node->extras, "type"), "");
    given = doc_text(doc_get(node->extras, "class"), given);
    Meaning meaning = markup_class(job, given, node->extras);
    if (meaning.role != ROLE_NONE)
        return meaning;
    const char *class_name = class_of(model->arena, node->name);
    if (doc_get(job->settings.objects, node->name))
        return markup_class(job, node->name, NULL);
    meaning = markup_class(job, class_name, NULL);
    if (meaning.role == ROLE_NONE && !strncmp(class_name, "spawn_", 6))
        markup_skip(job, class_name, node->where);
    else if (meaning.role == ROLE_NONE && *given && !solid)
        markup_skip(job, given, node->where);
    if (solid && !doc_get(job->settings.objects, class_name) && !marks_solid(class_name, meaning))
        return (Meaning){ROLE_NONE};
    return meaning;
}
