// One speaker's turn: it waits until no friend in earshot is speaking, and then chooses a line.
#include "features/dialogue/dialogue.h"
#include "sim/state/effects.h"
#include "space/nearest.h"

enum { MAX_LISTENERS = 32 };

// A reply may follow at once. Anything else leaves room for one.
static const float PAUSE_S = 0.6f;

typedef struct {
    World *world;
    Self self;
    const Dialogue *dialogue;
    Voice *voices[MAX_LISTENERS]; // of the friends in earshot; his own is first
    Handle listeners[MAX_LISTENERS];
    uint32_t count;
    Tick free_at;
} SpeakingTurn;

// What the placeholders stand for.
typedef struct {
    Handle to, about;
    const char *zone;
} Placeholders;

static Voice *voice_of(const World *world, const Presence *agent) {
    const Dialogue *dialogue = agent->kind->features[FEATURE_dialogue];
    return dialogue ? ROW_AT(Voice, world->rows[handle_slot(agent->handle)], dialogue->voice_offset)
                    : NULL;
}

static void add_listener(SpeakingTurn *turn, const Presence *agent) {
    Voice *voice = voice_of(turn->world, agent);
    if (!voice || turn->world->agents[handle_slot(agent->handle)].tags & TAG(dead))
        return;
    turn->free_at = voice->speaks_until > turn->free_at ? voice->speaks_until : turn->free_at;
    if (turn->count < MAX_LISTENERS) {
        turn->listeners[turn->count] = agent->handle;
        turn->voices[turn->count++] = voice;
    }
}

static void gather(SpeakingTurn *turn) {
    const World *world = turn->world;
    const Self *self = &turn->self;
    add_listener(turn, world_presence(world, self->handle));
    const uint8_t *relations = defs_relations(world->defs, self->kind);
    NEIGHBOURS_EACH(point, &world->creatures, self->pose->at, turn->dialogue->range_m) {
        const Presence *other = &world->presences[point->item];
        if ((relations[other->faction] == RELATION_FRIEND) &
                (vec3_distance(other->at, self->pose->at) <= turn->dialogue->range_m) &&
            other->handle && other->handle != self->handle)
            add_listener(turn, other);
    }
}

static Heard *heard_by(World *world, Handle listener, uint32_t *count) {
    uint32_t slot = handle_slot(listener);
    const Dialogue *dialogue = world->presences[slot].kind->features[FEATURE_dialogue];
    *count = dialogue->heard_count;
    return ROW_AT(Heard, world->rows[slot], dialogue->heard_offset);
}

static void remember(World *world, Handle listener, Heard news) {
    uint32_t count, place = 0;
    Heard *heard = heard_by(world, listener, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (heard[i].line == news.line && heard[i].topic == news.topic) {
            place = i;
            break;
        }
        if (heard[place].line && (!heard[i].line || heard[i].at < heard[place].at))
            place = i;
    }
    heard[place] = news;
}

// Whether anyone in earshot has heard that topic or, if it is none, that line, within the time.
static bool heard_lately(const SpeakingTurn *turn, Name topic, Name line, float seconds) {
    Tick since = turn->world->clock.now - defs_ticks(turn->world->defs, seconds);
    for (uint32_t i = 0; i < turn->count; i++) {
        uint32_t count;
        const Heard *heard = heard_by(turn->world, turn->listeners[i], &count);
        for (uint32_t h = 0; h < count; h++)
            if (heard[h].at > since && (topic ? heard[h].topic == topic : heard[h].line == line))
                return true;
    }
    return false;
}

// The one asked for, if he can hear; with none asked for, the nearest friend.
static Handle addressee(const SpeakingTurn *turn, Handle wanted) {
    Handle best = HANDLE_NONE;
    float best_m = SIM_FAR;
    for (uint32_t i = 1; i < turn->count; i++) {
        const Presence *other = world_presence(turn->world, turn->listeners[i]);
        float distance_m = vec3_distance(other->at, turn->self.pose->at);
        if (wanted ? other->handle == wanted
                   : distance_m < best_m ||
                         (distance_m == best_m && other->id < world_id(turn->world, best))) {
            best = other->handle;
            best_m = distance_m;
        }
    }
    return best;
}

// The smallest zone that holds the topic's place, or NULL.
static const char *zone_of(SpeakingTurn *turn, const Topic *topic) {
    const Defs *defs = turn->world->defs;
    Vec3 at = topic->place ? expr_run(topic->place, &turn->self.mind).point : turn->self.pose->at;
    const char *best = NULL;
    float least_m2 = 0;
    for (size_t i = 0; point_is_set(at) && i < defs->zones.count; i++) {
        Box box = defs->zones.items[i].box;
        float area_m2 = (box.high.x - box.low.x) * (box.high.y - box.low.y);
        if (zone_holds(&defs->zones.items[i], at) && (!best || area_m2 < least_m2)) {
            best = defs_text(defs, defs->zones.items[i].name);
            least_m2 = area_m2;
        }
    }
    return best;
}

static const DialogueLine *choose_line(SpeakingTurn *turn, const Topic *topic,
                                       const Placeholders *subject) {
    uint32_t known = LINE_NAME | (subject->to ? LINE_TO : 0) | (subject->zone ? LINE_ZONE : 0) |
                     (world_presence(turn->world, subject->about) ? LINE_ABOUT : 0);
    const DialogueLine *chosen = NULL;
    uint32_t fitting = 0;
    for (size_t i = 0; i < topic->lines.count; i++) {
        const DialogueLine *line = &topic->lines.items[i];
        if (line->placeholders & ~known || (line->reply && !subject->to) ||
            (line->when && !expr_holds(line->when, &turn->self.mind)) ||
            heard_lately(turn, NAME_NONE, line->text, turn->dialogue->repeat_s))
            continue;
        if (random_below(turn->self.mind.random, ++fitting) == 0)
            chosen = line;
    }
    return chosen;
}

// His name, or else a callsign that goes with his id.
static const char *name_of(const World *world, Handle agent, Arena *arena) {
    const Presence *presence = world_presence(world, agent);
    const Dialogue *dialogue = presence->kind->features[FEATURE_dialogue];
    if (!dialogue || !dialogue->callsigns.count || world->agents[handle_slot(agent)].name[0])
        return world_label(world, agent, arena);
    return dialogue->callsigns.items[presence->id % dialogue->callsigns.count];
}

// The loader has checked the placeholders, so each is known by its first letter.
static const char *fill_in(const SpeakingTurn *turn, const DialogueLine *line,
                           const Placeholders *subject, Arena *arena) {
    const char *said = "", *rest = defs_text(turn->world->defs, line->text);
    for (const char *open; (open = strchr(rest, '{')); rest = strchr(open, '}') + 1) {
        char letter = (char)(open[1] | 0x20);
        Handle who = letter == 'n'   ? turn->self.handle
                     : letter == 't' ? subject->to
                                     : subject->about;
        char *word =
            arena_text(arena, letter == 'z' ? subject->zone : name_of(turn->world, who, arena));
        for (char *at = word; (at = strchr(at, '_'));)
            *at = ' ';
        said = arena_printf(arena, "%s%.*s%s", said, (int)(open - rest), rest, word);
    }
    return arena_printf(arena, "%s%s", said, rest);
}

float dialogue_seconds(const char *text) {
    return maths_min(0.45f + 0.05f * (float)strlen(text), 8);
}

static void say(SpeakingTurn *turn, const Topic *topic, const DialogueLine *line,
                const Placeholders *subject, const Remark *remark) {
    World *world = turn->world;
    Doc *event = world_emit(world, "say", turn->self.handle);
    const char *text = fill_in(turn, line, subject, event->arena);
    float seconds = dialogue_seconds(text);
    doc_add_text(event, "line", text);
    doc_add_text(event, "topic", defs_text(world->defs, topic->name));
    doc_add_float(event, "seconds", seconds);
    if (line->reply || line->placeholders & LINE_TO || remark->to)
        world_add_id(world, event, "to", subject->to);
    Tick ends_at = turn->voices[0]->speaks_until = world_after(world, seconds) + 1;
    for (uint32_t i = 0; i < turn->count; i++) {
        turn->voices[i]->listens_until = ends_at;
        remember(world, turn->listeners[i], (Heard){line->text, topic->name, world->clock.now});
    }
    if (!line->reply)
        return;
    Self other = world_self(world, handle_slot(subject->to));
    dialogue_request(&other, (Remark){line->reply, turn->self.handle, subject->about, ends_at,
                                      ends_at + defs_ticks(world->defs, PAUSE_S * 2), true});
}

// A remark that has nothing true and fresh to say is dropped.
static bool try_remark(SpeakingTurn *turn, Remark remark) {
    const Topic *topic = dialogue_topic(turn->dialogue, remark.topic);
    if (!topic || (topic->when && !expr_holds(topic->when, &turn->self.mind)) ||
        (!remark.answers && heard_lately(turn, topic->name, NAME_NONE, topic->again_s)))
        return false;
    Placeholders subject = {addressee(turn, remark.to), remark.about, zone_of(turn, topic)};
    const DialogueLine *line = remark.to && !subject.to ? NULL : choose_line(turn, topic, &subject);
    if (line)
        say(turn, topic, line, &subject, &remark);
    return line;
}

static Remark *most_pressing(SpeakingTurn *turn) {
    Tick now = turn->world->clock.now;
    bool paused = now >= turn->free_at + defs_ticks(turn->world->defs, PAUSE_S) || !turn->free_at;
    Remark *best = NULL;
    float most = 0;
    for (Remark *remark = dialogue_waiting(&turn->self), *end = remark + DIALOGUE_MAX_WAITING;
         remark < end; remark++) {
        const Topic *topic = dialogue_topic(turn->dialogue, remark->topic);
        if (!topic || now < remark->from || now > remark->until || !(paused || remark->answers))
            continue;
        float priority = remark->answers ? SIM_FAR : topic->priority;
        if (!best || priority > most) {
            best = remark;
            most = priority;
        }
    }
    return best;
}

// Whether a friend in earshot is waiting with something that matters more.
static bool outranked(const SpeakingTurn *turn, const Remark *remark) {
    float own = dialogue_topic(turn->dialogue, remark->topic)->priority;
    Tick now = turn->world->clock.now;
    for (uint32_t i = 1; !remark->answers && i < turn->count; i++) {
        Self other = world_self(turn->world, handle_slot(turn->listeners[i]));
        for (const Remark *theirs = dialogue_waiting(&other), *end = theirs + DIALOGUE_MAX_WAITING;
             theirs < end; theirs++) {
            const Topic *topic =
                dialogue_topic(other.kind->features[FEATURE_dialogue], theirs->topic);
            if (topic && now >= theirs->from && now <= theirs->until &&
                (theirs->answers || topic->priority > own))
                return true;
        }
    }
    return false;
}

void dialogue_take_turn(World *world, const void *agent) {
    Handle handle = *(const Handle *)agent;
    if (!world_presence(world, handle))
        return;
    SpeakingTurn turn = {.world = world, .self = world_self(world, handle_slot(handle))};
    if (!self_alive(&turn.self))
        return;
    turn.dialogue = turn.self.kind->features[FEATURE_dialogue];
    gather(&turn);
    ROW_AT(Voice, turn.self.mind.row, turn.dialogue->voice_offset)->listens_until = turn.free_at;
    for (Remark *next; world->clock.now >= turn.free_at && (next = most_pressing(&turn)) &&
                       !outranked(&turn, next);) {
        Remark remark = *next;
        *next = (Remark){0};
        if (try_remark(&turn, remark))
            return;
    }
}
