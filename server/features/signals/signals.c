// Messages, noises and signals to the game: making them, and reading the last to arrive.
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"
#include "sim/tick/inputs.h"

static Status send(Self *self, const Value *args) {
    Letter letter = mail_from(self->world, self->handle, args[0].as.symbol);
    if (args[1].type != VALUE_NONE && !beliefs_kind(&self->beliefs, letter.to = args[1].as.agent))
        return action_fail(self, "there is nobody to send it to");
    if (mail_refusal(self->world))
        return action_fail(self, mail_refusal(self->world));
    letter.range_m = maths_clamp(args[2].as.number, 0, SIM_FAR);
    letter.audience = args[3].type == VALUE_NONE ? NAME_NONE : args[3].as.symbol;
    letter.about = args[4].type == VALUE_NONE ? HANDLE_NONE : args[4].as.agent;
    letter.at = args[5].type != VALUE_NONE   ? memory_locate(&self->beliefs, args[5])
                : args[4].type != VALUE_NONE ? memory_locate(&self->beliefs, args[4])
                                             : self->pose->at;
    letter.value = args[6].as.number;
    letter.due_at = world_after(self->world, args[7].as.number);
    const Percept *known = memory_find(&self->beliefs, letter.about);
    if (self->kind->omniscient && beliefs_kind(&self->beliefs, letter.about)) {
        letter.level = 1;
        letter.sensed_at = self->mind.now;
    } else if (known) {
        letter.level = maths_max(known->level, 0.01f);
        letter.sensed_at = known->sensed_at;
    }
    self_post(self, &letter);
    return STATUS_SUCCESS;
}

static Status noise(Self *self, const Value *args) {
    Vec3 at = args[3].type == VALUE_NONE ? self->pose->at : memory_locate(&self->beliefs, args[3]);
    if (!point_is_set(at))
        return action_fail(self, "it does not know where that is");
    self_noise(self,
               &(Noise){at, maths_clamp(args[0].as.number, 0, SIM_FAR),
                        maths_clamp(args[1].as.number, 0, 100), args[2].as.symbol, self->handle});
    return STATUS_SUCCESS;
}

static Status tell_game(Self *self, const Value *args) {
    Doc *event = self_emit(self, "signal");
    doc_add_text(event, "name", defs_text(self->defs, args[0].as.symbol));
    doc_add_float(event, "value", args[1].as.number);
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {
    {"send",
     "Sends a message, which arrives in the next tick or after its delay.",
     {{"name", VALUE_SYMBOL, NULL, "What `on_message` and `message:` match.", "message"},
      {"to", VALUE_AGENT, "", "One addressee, at any distance."},
      {"range", VALUE_NUMBER, "20", "With no `to`, it reaches everyone within this many metres."},
      {"audience", VALUE_SYMBOL, "",
       "Only those in range with this aspect get it, such as `friend`.", "aspect"},
      {"about", VALUE_AGENT, "", "A subject. Hearers learn what the sender knows of where it is."},
      {"at", VALUE_POINT, "", "A place; by default the subject's, or else the sender's."},
      {"value", VALUE_NUMBER, "0", "A number."},
      {"delay", VALUE_NUMBER, "0", "In seconds."}},
     AT_ONCE(send)},
    {"noise",
     "Makes a noise.",
     {{"radius", VALUE_NUMBER, NULL, "How far it carries in the open, in metres."},
      {"alarm", VALUE_NUMBER, "1", "The signal that it adds close by; half of that at the edge."},
      {"name", VALUE_SYMBOL, "noise", "What it sounds like."},
      {"at", VALUE_POINT, "", "By default, here."}},
     AT_ONCE(noise)},
    {"signal",
     "Emits a `signal` event, for the game or a test.",
     {{"name", VALUE_SYMBOL, NULL, "What has happened."},
      {"value", VALUE_NUMBER, "0", "A number."}},
     AT_ONCE(tell_game)},
    {0},
};

// The last noise that it heard; a blank record once it has forgotten that.
static const Attention *heard(const Beliefs *self) {
    static const Attention nothing = {.noise_from = {1e30f, 0, 0}};
    return memory_recalls_noise(self) ? memory_attention(self) : &nothing;
}

static const Attention *told(const Beliefs *self) {
    static const Attention nothing = {.message_place = {1e30f, 0, 0}};
    const Attention *attention = memory_attention(self);
    return attention && attention->message_at ? attention : &nothing;
}

QUERY(ask_noise_at) {
    return cell_point(heard(self)->noise_from);
}
QUERY(ask_noise_age) {
    return cell_number(beliefs_age_s(self, heard(self)->noise_at));
}
QUERY(ask_noise_level) {
    return cell_number(memory_noise_level(self));
}
QUERY(ask_noise_radius) {
    return cell_number(heard(self)->noise_radius_m);
}
QUERY(ask_noise_name) {
    return cell_symbol(heard(self)->noise_name);
}
QUERY(ask_noise_by) {
    return cell_agent(beliefs_agent(self, heard(self)->noise_by));
}
QUERY(ask_message_name) {
    return cell_symbol(told(self)->message_name);
}
QUERY(ask_message_from) {
    return cell_agent(beliefs_agent(self, told(self)->message_from));
}
QUERY(ask_message_about) {
    return cell_agent(beliefs_agent(self, told(self)->message_about));
}
QUERY(ask_message_at) {
    return cell_point(told(self)->message_place);
}
QUERY(ask_message_value) {
    return cell_number(told(self)->message_value);
}
QUERY(ask_message_age) {
    return cell_number(beliefs_age_s(self, told(self)->message_at));
}

static const QueryDef queries[] = {
    {"noise.at",
     VALUE_POINT,
     {0},
     ask_noise_at,
     "Where the last noise that it heard came from.",
     .words = "it heard a noise at #|it remembers no noise|the noise"},
    {"noise.age",
     VALUE_NUMBER,
     {0},
     ask_noise_age,
     "Seconds since it last heard a noise; a million if it remembers none.",
     .words = "it heard a noise # s ago|it remembers no noise"},
    {"noise.level",
     VALUE_NUMBER,
     {0},
     ask_noise_level,
     "The signal that noises have added up to, as it has faded.",
     .words = "the noise's signal is #"},
    {"noise.radius",
     VALUE_NUMBER,
     {0},
     ask_noise_radius,
     "How far the last noise that it heard carried.",
     .words = "the noise carried # m"},
    {"noise.name",
     VALUE_SYMBOL,
     {0},
     ask_noise_name,
     "What the last noise that it heard sounded like.",
     .words = "the last noise was '#'|it remembers no noise"},
    {"noise.by",
     VALUE_AGENT,
     {0},
     ask_noise_by,
     "Who made the last noise that it heard, if they were at the place.",
     .words = "the noise was made by #|it does not know who made the noise"},
    {"message.name",
     VALUE_SYMBOL,
     {0},
     ask_message_name,
     "The name of the last message that it got.",
     .words = "its last message was '#'|it has never had a message"},
    {"message.from",
     VALUE_AGENT,
     {0},
     ask_message_from,
     "Who sent the last message that it got.",
     .words = "its last message was from #|its last message was from nobody"},
    {"message.about",
     VALUE_AGENT,
     {0},
     ask_message_about,
     "The subject of the last message that it got.",
     .words = "its last message was about #|its last message was about nobody"},
    {"message.at",
     VALUE_POINT,
     {0},
     ask_message_at,
     "The place that its last message names.",
     .words = "its last message gave a place|its last message gave no place|the place in its last "
              "message"},
    {"message.value",
     VALUE_NUMBER,
     {0},
     ask_message_value,
     "The number in the last message that it got.",
     .words = "its last message's number was #"},
    {"message.age",
     VALUE_NUMBER,
     {0},
     ask_message_age,
     "Seconds since its last message arrived; a million if none has.",
     .words = "its last message came # s ago|it has never had a message"},
    {0},
};

static SimResult check_noise(const Request *request) {
    Value name;
    SimResult result = request_point(request, doc_get(request->args, "at"), false, NULL);
    result = result ? result
                    : request_value(request, doc_get(request->args, "sound"), VALUE_SYMBOL, &name);
    return result ? result : request_check_id(request, "by");
}

static void apply_noise(const Request *request, Self *self) {
    (void)self;
    const Doc *args = request->args;
    Value name;
    Noise made = {.radius_m = request_number(doc_get(args, "radius"), 0, SIM_FAR, 0),
                  .alarm = request_number(doc_get(args, "alarm"), 0, 100, 1),
                  .by = request_agent(request, "by")};
    request_point(request, doc_get(args, "at"), false, &made.at);
    request_value(request, doc_get(args, "sound"), VALUE_SYMBOL, &name);
    made.name = name.as.symbol;
    world_noise(request->world, &made);
}

static SimResult read_letter(const Request *request, Letter *letter) {
    const Doc *args = request->args;
    Value name, audience, at;
    SimResult result = request_value(request, doc_get(args, "message"), VALUE_SYMBOL, &name);
    result = result ? result
                    : request_value(request, doc_get(args, "audience"), VALUE_SYMBOL, &audience);
    result = result ? result : request_value(request, doc_get(args, "at"), VALUE_POINT, &at);
    static const char *const agents[] = {"to", "from", "about"};
    for (size_t i = 0; i < COUNT_OF(agents) && !result; i++)
        result = request_check_id(request, agents[i]);
    if (result)
        return result;
    *letter = mail_from(request->world, request_agent(request, "from"), name.as.symbol);
    letter->to = request_agent(request, "to");
    if (request->applying && doc_get(args, "to") && !letter->to)
        return request_fail(request, SIM_NOT_FOUND, "the addressee has gone");
    bool placed = point_is_set(at.as.point);
    letter->range_m =
        placed || letter->from ? request_number(doc_get(args, "range"), 0, 1e8f, 1e8f) : 1e8f;
    letter->origin = placed && !letter->from ? at.as.point : letter->origin;
    letter->audience = audience.as.symbol;
    letter->about = request_agent(request, "about");
    letter->at = at.as.point;
    letter->value = request_number(doc_get(args, "value"), -1e30f, 1e30f, 0);
    letter->due_at =
        world_after(request->world, request_number(doc_get(args, "delay"), 0, SIM_FAR, 0));
    return SIM_OK;
}

static SimResult check_send(const Request *request) {
    Letter letter;
    SimResult result = read_letter(request, &letter);
    // A call that was accepted and then finds no room is reported when it is posted.
    const char *refusal = result || request->applying ? NULL : mail_refusal(request->world);
    return refusal ? request_fail(request, SIM_REFUSED, "%s", refusal) : result;
}

static void apply_send(const Request *request, Self *self) {
    (void)self;
    Letter letter;
    if (read_letter(request, &letter) == SIM_OK)
        world_post(request->world, &letter);
}

static const InputDef inputs[] = {
    {"noise", false, check_noise, apply_noise}, {"send", false, check_send, apply_send}, {0}};

const Feature signals_feature = {
    .name = "signals", .actions = actions, .queries = queries, .inputs = inputs};
