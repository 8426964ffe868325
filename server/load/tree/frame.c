#include "load/tree/frame.h"

#include "base/text.h"
#include "mind/expr.h"

#include <string.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static size_t word_length(const char *text) {
    size_t length = 0;
    for (char letter; (letter = text[length]); length++)
        if (!is_digit(letter) && letter != '_' && !(letter & 0x80) &&
            ((letter | 32) < 'a' || (letter | 32) > 'z'))
            break;
    return length;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\n");
}

static const char *add_name(Frame *frame, const char *name, const char *meaning) {
    LIST_PUSH_IN(frame->loader->scratch, frame->names, (FrameName){name, meaning});
    return meaning;
}

static const char *private_name(Frame *frame, const char *name) {
    return arena_printf(frame->loader->scratch, "%s__%s", frame->prefix, name);
}

static const char *resolve(Frame *frame, const char *name, bool declaring) {
    for (; frame->outer; frame = frame->outer) {
        for (size_t i = 0; i < frame->names.count; i++)
            if (text_same(frame->names.items[i].name, name))
                return frame->names.items[i].meaning;
        // A leading underscore keeps an entry private even under `_autoremap`.
        if (!frame->shares || *name == '_')
            return declaring ? add_name(frame, name, private_name(frame, name)) : name;
    }
    return name;
}

const char *frame_rewrite(Frame *frame, const char *code) {
    Arena *arena = frame->loader->scratch;
    Bytes out = {0};
    for (const char *at = code; *at;) {
        size_t length = word_length(at);
        if (*at == '\'' || *at == '"') {
            const char *close = strchr(at + 1, *at);
            length = close ? (size_t)(close + 1 - at) : strlen(at);
        } else if (*at == '@' && word_length(at + 1)) {
            length = word_length(++at);
        } else if (length && !is_digit(*at) && (at == code || at[-1] != '.')) {
            const char *after = skip_spaces(at + length);
            const char *name = arena_copy(arena, at, length);
            bytes_printf(&out, "%s",
                         *after == '(' ? name : resolve(frame, name, !strncmp(after, ":=", 2)));
            at += length;
            continue;
        }
        length = length ? length : 1;
        bytes_add(&out, at, length);
        at += length;
    }
    const char *text = out.size ? arena_copy(arena, out.data, out.size) : "";
    bytes_free(&out);
    return text;
}

const char *frame_pointer(Frame *frame, const char *port, const char *value) {
    const char *start = skip_spaces(value), *end = strrchr(start, '}');
    if (strcmp(start, "=") == 0)
        return port;
    if (*start != '{' || !end || *skip_spaces(end + 1))
        return NULL;
    const char *inner = arena_copy(frame->loader->scratch, start + 1, (size_t)(end - start - 1));
    return strcmp(inner, "=") == 0 ? port : inner;
}

static bool looks_like_number(const char *text) {
    text = skip_spaces(text);
    char *end;
    (void)strtod(text, &end);
    return end != text && !*skip_spaces(end) && strchr("+-.0123456789", *text);
}

static bool looks_like_point(const char *text) {
    return strchr(text, ';') && !text[strspn(text, "+-.0123456789; ")];
}

static const char *literal(Arena *arena, const char *value, ValueType type) {
    bool any = type == VALUE_NONE;
    if ((any || type == VALUE_BOOL) && (text_same(value, "true") || text_same(value, "false")))
        return text_same(value, "true") ? "true" : "false";
    if ((any || type == VALUE_POINT) && looks_like_point(value)) {
        char *point = arena_printf(arena, "[%s]", value);
        for (char *mark; (mark = strchr(point, ';'));)
            *mark = ',';
        return point;
    }
    if (type != VALUE_SYMBOL && (!any || looks_like_number(value)))
        return NULL;
    if (*value == '\'' && text_ends_with(value + 1, "'"))
        return value;
    return arena_printf(arena, strchr(value, '\'') ? "\"%s\"" : "'%s'", value);
}

const char *frame_port(Frame *frame, const char *port, const char *value, ValueType type) {
    const char *code = frame_pointer(frame, port, value);
    const char *constant = code ? NULL : literal(frame->loader->scratch, value, type);
    return constant ? constant : frame_rewrite(frame, code ? code : value);
}

// An entry that the caller names but has not declared yet may be declared by the subtree.
static const char *map_pointer(Frame *outer, const char *code) {
    if (word_length(code) == strlen(code) && !is_digit(*code)) {
        const char *known = resolve(outer, code, false);
        bool taken = strcmp(known, code) != 0 || scope_slot(outer->scope, code) ||
                     strcmp(code, "none") == 0 || strcmp(code, "true") == 0 ||
                     strcmp(code, "false") == 0;
        for (size_t i = 0; !taken && i < outer->scope->query_count; i++)
            taken = text_same(outer->scope->queries[i]->name, code);
        return taken ? known : resolve(outer, code, true);
    }
    const char *text = frame_rewrite(outer, code);
    return strpbrk(text, " +-*/<>=!&|?") ? arena_printf(outer->loader->scratch, "(%s)", text)
                                         : text;
}

void frame_map(Frame *frame, const char *port, const char *value, Where where) {
    enum { MAX_MEANING = 2000 }; // or ports passed down through subtrees could double at each
    const char *code = frame_pointer(frame->outer, port, value);
    if (code) {
        const char *meaning = map_pointer(frame->outer, code);
        if (strlen(meaning) > MAX_MEANING)
            report_error(frame->loader->report, where, "this port has over %d characters",
                         MAX_MEANING);
        else
            add_name(frame, port, meaning);
        return;
    }
    const char *text = frame_port(frame->outer, port, value, VALUE_NONE);
    const Expr *expr = expr_compile(frame->scope, text, where, VALUE_NONE);
    Value initial = {0};
    if (!expr || !expr_constant(expr, &initial.as))
        return;
    initial.type = expr_type(expr);
    const char *name = add_name(frame, port, private_name(frame, port));
    if (!scope_slot(frame->scope, name))
        scope_declare(frame->scope, arena_text(frame->scope->arena, name), initial, true, where);
}
