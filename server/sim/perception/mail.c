#include "sim/perception/mail.h"

#include "mind/trace.h"
#include "sim/perception/memory.h"
#include "sim/perception/targets.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "space/nearest.h"

#include <string.h>

enum { MANY_HEARERS = 128, ECHO_HEARERS = 32 };

// This tick's broadcasts that many have heard, as indices in `opened`.
typedef LIST(uint32_t) Outcries;

Letter mail_from(const World *world, Handle from, Name name) {
    const Presence *sender = world_presence(world, from);
    Letter letter = {.due_at = world->clock.now, .name = name, .at = point_none()};
    if (sender) {
        letter.from = from;
        letter.from_id = sender->id;
        letter.from_kind = (uint16_t)(sender->kind->index + 1);
        letter.origin = sender->at;
    }
    return letter;
}

const char *mail_refusal(const World *world) {
    return world->letters.count < WORLD_MAX_LETTERS ? NULL : "too many messages are on their way";
}

void world_post(World *world, const Letter *letter) {
    if (!mail_refusal(world)) {
        LIST_PUSH(world->letters, *letter);
        return;
    }
    Doc *event = world_emit(world, "message_lost", letter->from);
    doc_add_text(event, "name", defs_text(world->defs, letter->name));
    world_add_id(world, event, "addressee", letter->to);
}

static void apply_post(World *world, const void *data) {
    world_post(world, data);
}

void self_post(Self *self, const Letter *letter) {
    self_queue(self, apply_post, letter, sizeof *letter);
}

static bool can_read(const Presence *hearer) {
    return hearer && hearer->kind->brain_count && !(hearer->tags & TAG(dead));
}

// Far from every player, an agent takes only the first of each broadcast, and of `hurt`, between
// two of its usual thinks. In a battle it would otherwise never rest.
static bool was_told(const Pace *pace, Name name) {
    bool told = false;
    for (int i = 0; i < PACE_MAX_TOLD; i++)
        told |= pace->told[i] == name;
    return told && pace->slower;
}

static void note_told(Pace *pace, Name name) {
    memmove(pace->told + 1, pace->told, (PACE_MAX_TOLD - 1) * sizeof *pace->told);
    pace->told[0] = name;
}

static inline void offer(World *world, const Letter *letter, const Point *point) {
    const Kind *sender = letter->from_kind ? &world->defs->kinds[letter->from_kind - 1] : NULL;
    const Presence *hearer = &world->presences[point->item];
    if (vec3_distance(point->at, letter->origin) <= letter->range_m &&
        !was_told(&world->paces[point->item], letter->name) && can_read(hearer) &&
        hearer->handle != letter->from &&
        (!letter->audience ||
         defs_has_aspect(world->defs, sender, hearer->kind, hearer->tags, letter->audience)))
        LIST_PUSH(world->runtime->workers[0].candidates, (Sorted){hearer->id, point->item});
}

// The senses_groups in which its audience may be.
static uint32_t audience_groups(const Defs *defs, const Letter *letter) {
    bool by_relation = letter->audience >= WORD_neutral && letter->audience <= WORD_prey;
    return by_relation && letter->from_kind
               ? defs->kinds[letter->from_kind - 1].related[letter->audience - WORD_neutral]
               : UINT32_MAX;
}

static void find_audience(World *world, const Letter *letter, const Points *points,
                          const PointFilter *filter, bool echo) {
    if (!points->sorted.count)
        return;
    uint32_t *found =
        LIST_RESERVE(world->runtime->workers[0].found, points->sorted.count + POINT_FILTER_SPARE);
    PointFilterQuery query = {letter->origin, letter->range_m, letter->range_m,
                              .groups = audience_groups(world->defs, letter)};
    uint32_t count =
        echo ? points_nearest(points, letter->origin, letter->range_m, ECHO_HEARERS, found)
             : point_filter_find(filter, points, &query, found);
    for (uint32_t i = 0; i < count; i++)
        offer(world, letter, &points->sorted.items[found[i]]);
}

// Whether one of the sender's kind has just told a multitude round it the same. Only the nearest
// hear such an echo, or a throng's cries would cost the square of its size.
static bool is_echo(const Runtime *runtime, const Outcries *outcries, const Letter *letter) {
    for (size_t i = 0; letter->from_kind && i < outcries->count; i++) {
        const Letter *first = &runtime->opened.items[outcries->items[i]];
        if (first->name == letter->name && first->from_kind == letter->from_kind &&
            first->audience == letter->audience && first->range_m >= letter->range_m &&
            vec3_distance(first->origin, letter->origin) <= first->range_m)
            return true;
    }
    return false;
}

// Returns the list for those who heard it.
static Doc *announce(World *world, const Letter *letter) {
    Doc *event = world_emit(world, "message", HANDLE_NONE);
    if (letter->from_id)
        doc_add_int(event, "agent", letter->from_id);
    doc_add_text(event, "name", defs_text(world->defs, letter->name));
    if (point_is_set(letter->at))
        doc_add_point(event, "place", letter->at);
    world_add_id(world, event, "about", letter->about);
    doc_add_float(event, "value", letter->value);
    return doc_add_list(event, "heard");
}

// A delivery's key is the hearer's slot and then the letter's index in `opened`. Sorted, each
// agent's letters lie together in the order of posting, and `unread` holds 1 + where its next one
// is.
static void deliver(World *world, const Letter *letter, Outcries *outcries) {
    Runtime *runtime = world->runtime;
    Worker *worker = &runtime->workers[0];
    worker->candidates.count = 0;
    const Presence *addressee = world_presence(world, letter->to);
    bool may_repeat = !letter->to || letter->name == WORD_hurt;
    if (can_read(addressee) &&
        !(may_repeat && was_told(&world->paces[handle_slot(letter->to)], letter->name)))
        LIST_PUSH(worker->candidates, (Sorted){addressee->id, handle_slot(letter->to)});
    if (!letter->to) {
        bool echo = is_echo(runtime, outcries, letter);
        find_audience(world, letter, &world->creatures, &world->creature_filter, echo);
        find_audience(world, letter, &world->things, &world->thing_filter, echo);
        if (worker->candidates.count > MANY_HEARERS)
            LIST_PUSH_IN(&worker->arena, *outcries, (uint32_t)runtime->opened.count);
        sort_by_key(worker->candidates.items, worker->candidates.count);
    }
    Doc *heard = letter->quiet ? NULL : announce(world, letter);
    for (size_t i = 0; i < worker->candidates.count; i++) {
        Sorted hearer = worker->candidates.items[i];
        LIST_PUSH(runtime->deliveries, (Sorted){hearer.item << 32 | runtime->opened.count, 0});
        world->paces[hearer.item].woken = true;
        if (may_repeat && world->paces[hearer.item].slower)
            note_told(&world->paces[hearer.item], letter->name);
        if (heard)
            doc_add_int(heard, NULL, (int64_t)hearer.key);
    }
    LIST_PUSH(runtime->opened, *letter);
}

void mail_deliver(World *world) {
    Runtime *runtime = world->runtime;
    runtime->opened.count = runtime->deliveries.count = 0;
    world_index(world);
    Outcries outcries = {0};
    size_t waiting = 0;
    for (size_t i = 0; i < world->letters.count; i++) {
        if (world->letters.items[i].due_at <= world->clock.now)
            deliver(world, &world->letters.items[i], &outcries);
        else
            world->letters.items[waiting++] = world->letters.items[i];
    }
    world->letters.count = waiting;
    if (!runtime->deliveries.count)
        return;
    sort_by_key(runtime->deliveries.items, runtime->deliveries.count);
    memset(LIST_RESERVE(runtime->unread, world->slots), 0, world->slots * sizeof(uint32_t));
    for (size_t i = runtime->deliveries.count; i-- > 0;)
        runtime->unread.items[runtime->deliveries.items[i].key >> 32] = (uint32_t)i + 1;
}

void mail_open(Self *self, const Letter *letter) {
    Attention *attention = memory_attention(&self->beliefs);
    if (!attention)
        return;
    attention->message_at = self->mind.now;
    attention->message_name = letter->name;
    attention->message_from = letter->from;
    attention->message_about = letter->about;
    attention->message_place = letter->at;
    attention->message_value = letter->value;
    if (self->mind.trace)
        trace_line(&self->mind, 0, TRACE_NOTE, (Where){0}, "It gets the message '%s' from %s",
                   defs_text(self->defs, letter->name),
                   letter->from ? world_label(self->world, letter->from, self->mind.trace->arena)
                                : "outside");
    if (letter->level <= 0 || !point_is_set(letter->at))
        return;
    // A report changes nothing about a subject that it already senses at least as surely.
    const Percept *known = memory_find(&self->beliefs, letter->about);
    if (known && known->contacts && known->level >= maths_min(1, letter->level))
        return;
    if (memory_note(self, &(Impression){.subject = letter->about,
                                        .sense = WORD_told,
                                        .signal = letter->level,
                                        .at = letter->at,
                                        .when = letter->sensed_at,
                                        .limit = maths_min(1, letter->level)}))
        targets_choose(self);
}

bool mail_open_next(Self *self) {
    Runtime *runtime = self->world->runtime;
    if (!runtime->deliveries.count)
        return false;
    uint32_t *next = &runtime->unread.items[self->slot];
    if (!*next || *next > runtime->deliveries.count ||
        runtime->deliveries.items[*next - 1].key >> 32 != self->slot)
        return false;
    // Whatever it learns from the letter, it is thinking already.
    bool woken = self->pace->woken;
    mail_open(self, &runtime->opened.items[(uint32_t)runtime->deliveries.items[(*next)++ - 1].key]);
    self->pace->woken = woken;
    return true;
}
