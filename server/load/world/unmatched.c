// Warns of a symbol that is tested and never set, and of a message that is awaited and never sent.
#include "base/text.h"
#include "load/world/parts.h"
#include "mind/mentions.h"

#include <string.h>

static const char ADVICE[] = "; if the game does, list it under `game.names`";

typedef struct {
    WorldLoad *load;
    Names *facts;   // "SORT ENTRY WORD" for each thing that the world gives, with * for any
    Names *written; // the words that the kinds have whole; filled when first asked
} Givens;

static const char *fact(const Givens *givens, MentionSort sort, const char *entry,
                        const char *word) {
    return arena_printf(givens->load->loader->scratch, "%d %s %s", sort, entry ? entry : "*",
                        word ? word : "*");
}

static bool has(const Givens *givens, MentionSort sort, const char *entry, const char *word) {
    return names_find(givens->facts, fact(givens, sort, entry, word)) != NAME_NONE;
}

static void give(const Givens *givens, MentionSort sort, const char *entry, const char *word) {
    names_intern(givens->facts, fact(givens, sort, entry, word));
}

// A word that is written whole, as a state's or a weapon's name is, may be what a query answers.
static void give_written(const Givens *givens, const Doc *doc) {
    if (doc->key)
        names_intern(givens->written, doc->key);
    if (doc->type == DOC_TEXT && !strchr(doc->text, ' '))
        names_intern(givens->written, doc->text);
    DOC_EACH(item, doc)
        give_written(givens, item);
}

static bool is_written(const Givens *givens, const char *word) {
    if (names_count(givens->written) == 1)
        give_written(givens, givens->load->loader->kinds);
    return names_find(givens->written, word) != NAME_NONE;
}

static void give_from_outside(const Givens *givens) {
    const Doc *world = givens->load->world, *game = doc_get(world, "game"),
              *names = doc_get(game, "names");
    for (const Doc *name = names && names->text ? names : doc_first(names); name;
         name = name == names ? NULL : name->next) {
        give(givens, MENTION_SET, NULL, name->text);
        give(givens, MENTION_SENT, NULL, name->text);
    }
    DOC_EACH(call, load_part(world, "script", DOC_LIST)) {
        const Doc *args = doc_get(call, "args");
        give(givens, MENTION_SENT, NULL, doc_text(doc_get(args, "message"), ""));
        DOC_EACH(value, doc_get(args, doc_get(args, "values") ? "values" : "set"))
            give(givens, MENTION_SET, value->key, value->text);
    }
}

static const char *hint_from(const Givens *givens, const Mention *lone, MentionSort sort) {
    const Mentions *mentions = givens->load->mentions;
    Spelling spelling = {.typed = lone->word};
    for (const Mention *it = mentions->all.items; it != mentions->all.items + mentions->all.count;
         it++)
        if (it->sort == sort && it->word &&
            (!lone->entry || (it->entry && text_same(it->entry, lone->entry))))
            spelling_offer(&spelling, it->word);
    return arena_text(givens->load->loader->scratch, spelling_hint(&spelling));
}

// What a query answers cannot be foreseen, so only a likely slip is worth a warning.
static void check_answer(const Givens *givens, const Mention *it) {
    const Names *names = givens->load->defs->names;
    if (names_find(names, it->word) < WORD_END || has(givens, MENTION_TESTED, NULL, it->word) ||
        (it->query_doc && text_has_word(it->query_doc, it->word)) || is_written(givens, it->word))
        return;
    Spelling spelling = {.typed = it->word};
    for (Name name = 1; name < names_count(names); name++)
        if (strcmp(names_text(names, name), it->word) != 0)
            spelling_offer(&spelling, names_text(names, name));
    if (*spelling_hint(&spelling))
        report_warning(givens->load->loader->report, it->where,
                       "nothing else in this world has the symbol '%s'%s", it->word,
                       spelling_hint(&spelling));
}

static void check_tested(const Givens *givens, const Mention *it) {
    if (has(givens, MENTION_SET, NULL, it->word) || has(givens, MENTION_SET, it->entry, it->word) ||
        (it->entry &&
         doc_get(doc_get(doc_get(givens->load->world, "game"), "blackboard"), it->entry)))
        return;
    if (!it->entry || has(givens, MENTION_SET, it->entry, NULL)) {
        check_answer(givens, it);
        return;
    }
    const char *hint = hint_from(givens, it, MENTION_SET);
    report_warning(givens->load->loader->report, it->where, "nothing sets '%s' to '%s'%s",
                   it->entry, it->word, *hint ? hint : ADVICE);
}

static void check_awaited(const Givens *givens, const Mention *it) {
    if (has(givens, MENTION_SENT, NULL, it->word))
        return;
    const char *hint = hint_from(givens, it, MENTION_SENT);
    report_warning(givens->load->loader->report, it->where, "nothing sends the message '%s'%s",
                   it->word, *hint ? hint : ADVICE);
}

void unmatched_warn(WorldLoad *load) {
    Givens givens = {load, names_new(), names_new()};
    Mentions *mentions = load->mentions;
    mentions_add(mentions, (Mention){MENTION_SENT, NULL, defs_text(load->defs, WORD_hurt)});
    mentions_add(mentions, (Mention){MENTION_SENT, NULL, defs_text(load->defs, WORD_used)});
    for (int i = 0; i < feature_count; i++)
        for (const char *const *message = load_section(i)->messages; message && *message; message++)
            mentions_add(mentions, (Mention){MENTION_SENT, NULL, *message});
    const Mention *first = mentions->all.items, *end = first + mentions->all.count;
    for (const Mention *it = first; it != end; it++) {
        if (it->sort == MENTION_SET || it->sort == MENTION_SENT)
            give(&givens, it->sort, it->entry, it->word);
        // `send` may take its name from an entry, and one entry may be copied to another.
        if (it->sort == MENTION_SET && it->entry && it->word) {
            give(&givens, MENTION_SENT, NULL, it->word);
            give(&givens, MENTION_TESTED, NULL, it->word);
        }
    }
    give_from_outside(&givens);
    for (const Mention *it = first; it != end && load->loader->report->count < REPORT_MAX_NOTES / 2;
         it++) {
        // A world may well replace the standard kind that another listens to.
        if (it->where.file && strncmp(it->where.file, "builtin/", strlen("builtin/")) == 0)
            continue;
        if (it->sort == MENTION_TESTED)
            check_tested(&givens, it);
        else if (it->sort == MENTION_AWAITED)
            check_awaited(&givens, it);
    }
    names_free(givens.facts);
    names_free(givens.written);
}
