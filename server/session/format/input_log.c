#include "session/format/input_log.h"

#include "base/doc_pack.h"

void input_log_add_reload(Bytes *record, Reload reload) {
    bytes_add_varint(record, (uint64_t)reload.world << 1 | reload.new_level);
}

void input_log_add_inputs(Bytes *record, const Doc *inputs) {
    bytes_add_varint(record, 0);
    if (doc_first(inputs))
        doc_pack(inputs, record);
}

bool input_log_take_reload(Reader *record, Reload *reload) {
    uint64_t code = reader_varint(record);
    *reload = (Reload){(uint32_t)(code >> 1), code & 1};
    return code != 0;
}

static bool is_input(const Doc *input) {
    double client = doc_number(doc_get(input, "client"), 0);
    return client >= 0 && client <= UINT32_MAX && doc_is(doc_get(input, "method"), DOC_TEXT) &&
           doc_is(doc_get(input, "args"), DOC_MAP);
}

bool input_log_submit(Reader *record, World *world, Arena *arena, Error *error) {
    if (!record->failed && !record->rest.size)
        return true;
    const Doc *inputs = record->failed ? NULL : doc_unpack(arena, record->rest, NULL);
    bool sound = doc_is(inputs, DOC_LIST);
    DOC_EACH(input, inputs)
        sound &= is_input(input);
    if (!sound)
        return error_set(error, "the inputs of tick %u are damaged", sim_tick(world) + 1);
    DOC_EACH(input, inputs)
        sim_resubmit(world, input);
    return true;
}

bool input_log_apply_reload(World *world, Reload reload, const Defs *defs, Error *error) {
    return reload.new_level ? sim_load_world(world, defs, error)
                            : sim_reload(world, defs, NULL, error);
}

const char *input_log_reload_method(Reload reload) {
    return reload.new_level ? "load_world" : "reload";
}
