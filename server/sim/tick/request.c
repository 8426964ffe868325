// Reading a call's arguments.
#include "sim/tick/request.h"

#include "base/text.h"
#include "sim/state/ground.h"
#include "sim/state/runtime.h"

SimResult request_fail(const Request *request, SimResult result, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_set(request->error, "%s", arena_vprintf(&request->world->runtime->answers, format, args));
    va_end(args);
    return result;
}

float request_number(const Doc *doc, float least, float most, float fallback) {
    double number = doc_number(doc, NAN);
    return isnan(number) ? fallback : number < least ? least : number > most ? most : (float)number;
}

SimResult request_point(const Request *request, const Doc *doc, bool must_stand, Vec3 *point) {
    Vec3 at, floor;
    int numbers = doc_point(doc, &at);
    if (!numbers)
        return request_fail(request, SIM_BAD_ARGUMENT, "a position is needed: [x, y] or [x, y, z]");
    bool stands = world_floor(request->world, at, numbers, &floor);
    if (!stands && must_stand)
        return request_fail(request, SIM_BAD_ARGUMENT,
                            "[%g, %g] is inside a wall, or off the level", at.x, at.y);
    if (point)
        *point = stands && (must_stand || numbers < 3) ? floor : at;
    return SIM_OK;
}

static SimResult read_symbol(const Request *request, const Doc *doc, Value *value) {
    const Names *names = request->world->defs->names;
    Spelling spelling = {.typed = doc->text};
    value->as.symbol = names_find(names, doc->text);
    for (Name name = 1; !value->as.symbol && *doc->text && name < names_count(names); name++) {
        if (text_same(doc->text, names_text(names, name)))
            value->as.symbol = name;
        spelling_offer(&spelling, names_text(names, name));
    }
    if (value->as.symbol || !*doc->text)
        return SIM_OK;
    return request_fail(
        request, SIM_BAD_ARGUMENT,
        "the world's files, and its `game: {names: [...]}`, lack the name '%.80s'%s", doc->text,
        spelling_hint(&spelling));
}

SimResult request_value(const Request *request, const Doc *doc, ValueType type, Value *value) {
    *value = value_empty(type);
    if (!doc || doc->type == DOC_NIL)
        return SIM_OK;
    if (type == VALUE_SYMBOL && doc->type == DOC_TEXT)
        return read_symbol(request, doc, value);
    if (type == VALUE_POINT && doc->type == DOC_LIST)
        return request_point(request, doc, false, &value->as.point);
    if (type == VALUE_BOOL && doc_is_bool(doc))
        value->as.truth = doc_bool(doc, false);
    else if (type == VALUE_NUMBER && doc_is_number(doc))
        value->as.number = request_number(doc, -1e30f, 1e30f, 0);
    else if (type == VALUE_AGENT && doc_is_number(doc))
        value->as.agent =
            world_find(request->world,
                       doc->number >= 1 && doc->number <= UINT32_MAX ? (uint32_t)doc->number : 0);
    else
        return request_fail(request, SIM_BAD_ARGUMENT, "'%.80s' must be %s, not %s",
                            doc->key ? doc->key : "it", value_type_name(type), doc_type_name(doc));
    return SIM_OK;
}
