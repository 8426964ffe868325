#include "sim/state/action_args.h"

void action_keep_args(Act *act, const ActionDef *action, const Value *args) {
    for (int i = 0; i < MIND_MAX_PARAMS; i++) {
        Value arg = action->params[i].name ? args[i] : (Value){0};
        act->arg_types[i] = (uint8_t)arg.type;
        act->arg_ids[i] = arg.type == VALUE_BOOL                                ? arg.as.truth
                          : arg.type == VALUE_SYMBOL || arg.type == VALUE_AGENT ? arg.as.agent
                                                                                : 0;
        act->arg_points[i] = arg.type == VALUE_POINT
                                 ? arg.as.point
                                 : (Vec3){arg.type == VALUE_NUMBER ? arg.as.number : 0, 0, 0};
    }
}

void action_args(const Self *self, Value args[MIND_MAX_PARAMS]) {
    const Act *act = self->act;
    const ParamDef *params = self->defs->actions.items[act->action - 1]->params;
    for (int i = 0; i < MIND_MAX_PARAMS; i++) {
        if (!params[i].name) {
            memset(args + i, 0, (size_t)(MIND_MAX_PARAMS - i) * sizeof *args);
            return;
        }
        // action_keep_args left zero in whichever of the two it did not use.
        Cell cell = cell_point(act->arg_points[i]);
        uint32_t id = act->arg_ids[i];
        cell.words[0] = act->arg_types[i] == VALUE_BOOL ? id != 0 : cell.words[0] | id;
        args[i] = (Value){act->arg_types[i], cell};
    }
}

static bool can_be_given(const ParamDef *param, ValueType type) {
    return type == VALUE_NONE ||
           (param->name && (type == param->type || param->type == VALUE_NONE ||
                            (type == VALUE_AGENT && param->type == VALUE_POINT)));
}

bool action_args_are_sound(const Defs *defs, const Act *act) {
    for (int i = 0; act->action && i < MIND_MAX_PARAMS; i++) {
        ValueType type = act->arg_types[i];
        bool has_id = type == VALUE_BOOL || type == VALUE_SYMBOL || type == VALUE_AGENT;
        bool has_point = type == VALUE_NUMBER || type == VALUE_POINT;
        Cell point = cell_point(act->arg_points[i]);
        if (!can_be_given(&defs->actions.items[act->action - 1]->params[i], type) ||
            (!has_id && act->arg_ids[i]) || (!has_point && (point.words[0] || point.words[1])))
            return false;
    }
    return true;
}

void action_args_replace_point(Act *act, Vec3 from, Vec3 to) {
    for (int i = 0; act->action && i < MIND_MAX_PARAMS; i++)
        if (act->arg_types[i] == VALUE_POINT && vec3_distance(act->arg_points[i], from) == 0)
            act->arg_points[i] = to;
}
