#include "mind/scope.h"

#include "base/text.h"
#include "mind/mentions.h"

#include <string.h>

const Slot *scope_declare(Scope *scope, const char *name, Value initial, bool parameter,
                          Where where) {
    // One prefix for both sorts, so that an entry keeps its value if an edit makes it a parameter.
    Field field = {.name = arena_printf(scope->arena, "blackboard.%s", name),
                   .type = value_field(initial.type),
                   .flags = parameter ? FIELD_TUNING : 0};
    Slot *slot = ARENA_NEW(scope->arena, Slot, 1);
    *slot = (Slot){.name = arena_text(scope->arena, name),
                   .type = initial.type,
                   .offset = layout_add(scope->layout, field),
                   .parameter = parameter,
                   .where = where};
    slot_write(slot, scope->layout->defaults, initial.as);
    LIST_PUSH_IN(scope->arena, scope->slots, slot);
    return slot;
}

const Slot *scope_slot(const Scope *scope, const char *name) {
    const Slot *other_case = NULL;
    for (size_t i = 0; i < scope->slots.count; i++) {
        const Slot *slot = scope->slots.items[i];
        if ((*slot->name ^ *name) & ~('a' ^ 'A'))
            continue;
        if (strcmp(slot->name, name) == 0)
            return slot;
        if (!other_case && text_same(slot->name, name))
            other_case = slot;
    }
    return other_case;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool scope_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        while (*a == '_')
            a++;
        while (*b == '_')
            b++;
        if (lower(*a) != lower(*b))
            return false;
        if (!*a)
            return true;
    }
}

const ActionDef *scope_action(const Scope *scope, const char *name) {
    for (size_t i = 0; i < scope->action_count; i++)
        if ((*name == '_' || lower(*name) == lower(*scope->actions[i]->name)) &&
            scope_same_name(scope->actions[i]->name, name))
            return scope->actions[i];
    return NULL;
}

const ActionDef *scope_need_action(Scope *scope, const char *name, Where where) {
    const ActionDef *action = scope_action(scope, name);
    if (action)
        return action;
    Spelling spelling = {.typed = name};
    spelling_offer(&spelling, "set");
    for (size_t i = 0; i < scope->action_count; i++)
        spelling_offer(&spelling, scope->actions[i]->name);
    report_error(scope->report, where, "unknown action '%s'%s", name, spelling_hint(&spelling));
    return NULL;
}

Name scope_await(Scope *scope, const char *message, Where where) {
    mentions_add(scope->mentions, (Mention){MENTION_AWAITED, NULL, message, where});
    return names_intern(scope->names, message);
}

void scope_add_reading(Scope *scope, Reading reading) {
    const Reading *copy = arena_copy(scope->arena, &reading, sizeof reading);
    LIST_PUSH_IN(scope->arena, scope->readings, copy);
}

Cell slot_read(const Slot *slot, const uint8_t *row) {
    return cell_load(slot->type, row + slot->offset);
}

void slot_write(const Slot *slot, uint8_t *row, Cell value) {
    cell_store(slot->type, row + slot->offset, value);
}

Value value_empty(ValueType type) {
    return (Value){type, {.point = type == VALUE_POINT ? point_none() : (Vec3){0, 0, 0}}};
}

const char *value_type_name(ValueType type) {
    static const char *const names[] = {"nothing",  "true or false", "a number",
                                        "a symbol", "an agent",      "a point"};
    return names[type];
}

FieldType value_field(ValueType type) {
    static const FieldType fields[] = {FIELD_u32,  FIELD_flag,   FIELD_f32,
                                       FIELD_name, FIELD_handle, FIELD_vec3};
    return fields[type];
}
