#include "cli/short_answer.h"

#include "cli/cli.h"
#include "cli/moment.h"
#include "session/format/parts.h"

#include <string.h>

enum { WIDTH = 110, INDENT = 11, MOST_LINES = 14, MOST_PARAGRAPHS = 16 };

typedef struct {
    const char *label, *text;
    int need; // the lowest is left out first, if there is no room for all
} Paragraph;

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

static Paragraph paragraph_of(const Session *session, const Doc *line, bool repeated) {
    static const struct {
        const char *part, *label;
        int need;
    } parts[] = {{"instead", "Asked", 9}, {"chose", "Chose", 8},   {"changed", "Changed", 7},
                 {"rival", "Not", 6},     {"before", "Before", 5}, {"loop", "Loop", 4},
                 {"now", "Now", 4},       {"still", "Still", 2}};
    Arena *arena = line->arena;
    Paragraph paragraph = {"", text_of(line, "text"), 10};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(parts[i].part, text_of(line, "part")) == 0)
            paragraph =
                (Paragraph){repeated && strcmp(parts[i].part, "chose") == 0 ? " " : parts[i].label,
                            paragraph.text, parts[i].need - 5 * repeated};
    if (doc_get(line, "tick"))
        paragraph.text =
            arena_printf(arena, "At %s, %s.", moment_clock(arena, session, part_u32(line, "tick")),
                         paragraph.text);
    const char *rule = text_of(line, "rule"), *slash = strrchr(rule, '/');
    if (*rule)
        paragraph.text = arena_printf(arena, "%s  [%s]", paragraph.text, slash ? slash + 1 : rule);
    return paragraph;
}

// Returns how many lines it takes.
static int wrap(const Paragraph *paragraph, bool printing) {
    size_t room = WIDTH - (*paragraph->label ? INDENT : 0);
    int lines = 0;
    for (const char *rest = paragraph->text; *rest; lines++) {
        size_t length = strlen(rest);
        if (length > room) {
            for (length = room; length && rest[length] != ' ';)
                length--;
            length = length ? length : strcspn(rest, " ");
        }
        size_t shown = length;
        while (shown && rest[shown - 1] == ' ')
            shown--;
        if (printing && *paragraph->label)
            cli_print("  %-*s", INDENT - 2, lines ? "" : paragraph->label);
        if (printing)
            cli_print("%.*s\n", (int)shown, rest);
        rest += length + strspn(rest + length, " ");
    }
    return lines;
}

void short_answer_print(const Session *session, const Doc *why) {
    Paragraph paragraphs[MOST_PARAGRAPHS + 1];
    size_t count = 0;
    const char *part = "";
    DOC_EACH(line, doc_get(why, "answer")) {
        if (count < MOST_PARAGRAPHS)
            paragraphs[count++] =
                paragraph_of(session, line, strcmp(part, text_of(line, "part")) == 0);
        part = text_of(line, "part");
    }
    if (doc_get(why, "note"))
        paragraphs[count++] = (Paragraph){"Note", text_of(why, "note"), 9};
    int lines = 0;
    for (size_t i = 0; i < count; i++)
        lines += wrap(&paragraphs[i], false);
    for (int need = -5; lines > MOST_LINES && need < 8; need++) {
        for (size_t i = count; lines > MOST_LINES && i-- > 0;) {
            if (paragraphs[i].need != need)
                continue;
            lines -= wrap(&paragraphs[i], false);
            paragraphs[i].text = "";
        }
    }
    for (size_t i = 0; i < count; i++)
        wrap(&paragraphs[i], true);
}
