#include "features/dialogue/dialogue.h"
#include "sim/action/action.h"
#include "sim/action/pace.h"
#include "sim/state/effects.h"

STATE_FIELDS(Remark, REMARK_STATE, remark_fields);
STATE_FIELDS(Voice, VOICE_STATE, voice_fields);
STATE_FIELDS(Heard, HEARD_STATE, heard_fields);

const Topic *dialogue_topic(const Dialogue *dialogue, Name name) {
    for (size_t i = 0; dialogue && name && i < dialogue->topics.count; i++)
        if (dialogue->topics.items[i].name == name)
            return &dialogue->topics.items[i];
    return NULL;
}

static float worth(const Self *self, const Remark *remark) {
    const Topic *topic = dialogue_topic(self->kind->features[FEATURE_dialogue], remark->topic);
    return !topic || self->mind.now > remark->until ? -SIM_FAR * 2
           : remark->answers                        ? SIM_FAR * 2
                                                    : topic->priority;
}

// It replaces one on the same topic, or else the least pressing.
void dialogue_request(Self *self, Remark remark) {
    const Topic *topic = dialogue_topic(self->kind->features[FEATURE_dialogue], remark.topic);
    if (!topic)
        return;
    if (!remark.until)
        remark.until =
            (remark.from ? remark.from : self->mind.now) + defs_ticks(self->defs, topic->expires_s);
    Remark *waiting = dialogue_waiting(self), *least = waiting;
    for (uint32_t i = 0; i < DIALOGUE_MAX_WAITING; i++) {
        if (waiting[i].topic == remark.topic) {
            least = &waiting[i];
            break;
        }
        if (worth(self, &waiting[i]) < worth(self, least))
            least = &waiting[i];
    }
    if (worth(self, least) <= worth(self, &remark))
        *least = remark;
}

void dialogue_withdraw(Self *self, Name topic, Handle to) {
    for (uint32_t i = 0; self->kind->features[FEATURE_dialogue] && i < DIALOGUE_MAX_WAITING; i++) {
        Remark *remark = &dialogue_waiting(self)[i];
        if (remark->topic == topic && remark->to == to)
            *remark = (Remark){0};
    }
}

static void think(Self *self) {
    const Dialogue *dialogue = self->kind->features[FEATURE_dialogue];
    if (self->mind.now < ROW_AT(Voice, self->mind.row, dialogue->voice_offset)->listens_until)
        return;
    bool due = false;
    for (Remark *remark = dialogue_waiting(self), *end = remark + DIALOGUE_MAX_WAITING;
         remark < end; remark++)
        due |= remark->topic && self->mind.now >= remark->from && self->mind.now <= remark->until;
    if (due && !pace_is_unheard(self, 2 * dialogue->range_m))
        self_queue(self, dialogue_take_turn, &self->handle, sizeof self->handle);
}

static Handle agent_given(Value value) {
    return value.type == VALUE_AGENT ? value.as.agent : HANDLE_NONE;
}

static Status speak(Self *self, const Value *args) {
    dialogue_request(self, (Remark){.topic = args[0].as.symbol,
                                    .to = agent_given(args[1]),
                                    .about = agent_given(args[2]),
                                    .from = world_after(self->world, args[3].as.number)});
    return STATUS_SUCCESS;
}

static Status say(Self *self, const Value *args) {
    const char *line = defs_text(self->defs, args[0].as.symbol);
    Doc *event = self_emit(self, "say");
    doc_add_text(event, "line", line);
    doc_add_float(event, "seconds", dialogue_seconds(line));
    world_add_id(self->world, event, "to", agent_given(args[1]));
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {
    {"say",
     "Says a line at once, whoever else is speaking.",
     {{"line", VALUE_SYMBOL, NULL, "The words."}, {"to", VALUE_AGENT, "", "Whom they are for."}},
     AT_ONCE(say)},
    {"speak",
     "Says a line on one of its `dialogue` topics when the floor is free, if one is then true and "
     "fresh.",
     {{"topic", VALUE_SYMBOL, NULL, "The topic.", "topic"},
      {"to", VALUE_AGENT, "", "Whom to address; the nearest friend if left out."},
      {"about", VALUE_AGENT, "", "Whose name {about} stands for."},
      {"delay", VALUE_NUMBER, "0", "Seconds to wait first."}},
     AT_ONCE(speak)},
    {0},
};

extern const LoadSection dialogue_section;

static void describe(const Defs *defs, Doc *out) {
    Doc *kinds = doc_add_map(out, "callsigns");
    for (uint32_t i = 0; i < defs->kind_count; i++) {
        const Dialogue *dialogue = defs->kinds[i].features[FEATURE_dialogue];
        if (!dialogue || !dialogue->callsigns.count)
            continue;
        Doc *list = doc_add_list(kinds, defs->kinds[i].text);
        for (size_t k = 0; k < dialogue->callsigns.count; k++)
            doc_add_text(list, NULL, dialogue->callsigns.items[k]);
    }
}

const Feature dialogue_feature = {.name = "dialogue",
                                  .keys = &dialogue_section,
                                  .actions = actions,
                                  .think = think,
                                  .describe = describe};
