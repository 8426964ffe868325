#include "mind/mentions.h"

void mentions_add(Mentions *mentions, Mention mention) {
    if (!mentions)
        return;
    mention.entry = mention.entry ? arena_text(mentions->arena, mention.entry) : NULL;
    mention.word = mention.word ? arena_text(mentions->arena, mention.word) : NULL;
    LIST_PUSH_IN(mentions->arena, mentions->all, mention);
}
