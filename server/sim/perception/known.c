#include "sim/perception/known.h"

#include "sim/perception/memory.h"
#include "sim/perception/senses_judge.h"
#include "sim/state/departures.h"
#include "sim/state/ground.h"
#include "sim/state/runtime.h"
#include "space/nearest.h"

typedef struct {
    const Self *self;
    const Sought *sought;
    bool (*visit)(void *context, const Known *known);
    void *context;
    const float *range_m; // a search for the nearest narrows it as it goes
    uint32_t *count;      // if only that is wanted
} Search;

static inline bool fits(const Search *search, Known *known) {
    const Self *self = search->self;
    const Sought *sought = search->sought;
    known->distance_m = vec3_distance(known->at, sought->centre);
    return known->distance_m <= *search->range_m && known->handle != self->handle &&
           (!(known->tags & TAG(dead)) || sought->aspect == WORD_dead) &&
           defs_has_aspect(self->defs, self->kind, known->kind, known->tags, sought->aspect) &&
           (!sought->island || level_island(self->defs->level, known->at) == sought->island ||
            self_can_roam_to(&self->beliefs, known->at)) &&
           !(sought->only_free && beliefs_taken(&self->beliefs, known->handle));
}

static inline Known as_it_is(const Presence *presence) {
    return (Known){presence->handle, presence->id, presence->kind, presence->tags, presence->at};
}

// That a fixture has been `changed` or wrecked must be perceived.
static bool must_perceive_fixtures(Name aspect) {
    return aspect == WORD_changed || aspect == WORD_dead;
}

typedef struct {
    const Search *search;
    bool stopped;
} FixtureWalk;

static float visit_fixtures(void *context, const Point *begin, const Point *end) {
    FixtureWalk *walk = context;
    const Search *search = walk->search;
    for (const Point *point = begin; point != end && !walk->stopped; point++) {
        const Presence *fixture = &search->self->world->presences[point->item];
        Known known = as_it_is(fixture);
        walk->stopped =
            fixture->fixture && fits(search, &known) && !search->visit(search->context, &known);
    }
    // A little further, since one that is just as near may win the tie.
    float reach_m = *search->range_m * 1.001f + 0.01f;
    return walk->stopped ? 0 : reach_m * reach_m;
}

// The nearest is usually within a cell, and looking there first spares a descent through them all.
static void walk_fixtures(FixtureWalk *walk, const Points *places) {
    const Search *search = walk->search;
    Vec3 centre = search->sought->centre;
    if (search->range_m != &search->sought->range_m && places->sorted.count && !places->packed) {
        float cell_m = 1 / places->per_m;
        for (PointRuns runs = points_near(places, centre, cell_m); points_next_run(&runs);)
            visit_fixtures(walk, runs.begin, runs.end);
        if (*search->range_m <= cell_m)
            return;
    }
    points_outwards(places, centre, *search->range_m, visit_fixtures, walk);
}

// Whether every fixture of a kind is sought, so that they need only be counted.
static bool all_fit(const Search *search, const PointSet *set, const Kind *kind) {
    const Self *self = search->self;
    const Sought *sought = search->sought;
    return sought->range_m >= SIM_FAR && !sought->only_free && !sought->island &&
           kind != self->kind && !(set->marks & TAG(dead)) && !self->world->things_stale &&
           defs_has_aspect(self->defs, self->kind, kind, 0, sought->aspect);
}

static bool search_fixtures(const Search *search) {
    const Self *self = search->self;
    const Sought *sought = search->sought;
    if (sought->aspect <= WORD_prey || must_perceive_fixtures(sought->aspect))
        return true;
    FixtureWalk walk = {search};
    for (size_t i = 0; i < self->world->fixtures.count && !walk.stopped; i++) {
        const PointSet *set = &self->world->fixtures.items[i];
        const Kind *kind = &self->defs->kinds[set->key];
        if (search->count && all_fit(search, set, kind))
            *search->count += (uint32_t)set->points.sorted.count;
        else if (defs_has_aspect(self->defs, self->kind, kind, set->marks, sought->aspect))
            walk_fixtures(&walk, &set->points);
    }
    return !walk.stopped;
}

static bool search_memory(const Search *search) {
    const Self *self = search->self;
    const Percept *percepts = memory_percepts(&self->beliefs);
    for (const Percept *percept = percepts; percept != percepts + self->kind->memory.size;
         percept++) {
        const Presence *subject = world_presence(self->world, percept->subject);
        Known known = {percept->subject, world_id_of(self->world, percept->subject),
                       world_kind_of(self->world, percept->subject), percept->tags, percept->at};
        if (!known.kind || (subject && memory_witnessed_death(percept, subject)) ||
            (known.kind->body.type == BODY_FIXTURE &&
             !must_perceive_fixtures(search->sought->aspect)))
            continue;
        if (fits(search, &known) && !search->visit(search->context, &known))
            return false;
    }
    return true;
}

static void search_everyone(const Search *search) {
    const World *world = search->self->world;
    AGENT_EACH(slot, world) {
        const Presence *other = &world->presences[slot];
        Known known = as_it_is(other);
        if ((!other->fixture || must_perceive_fixtures(search->sought->aspect)) &&
            fits(search, &known) && !search->visit(search->context, &known))
            return;
    }
}

static void search_view(const Search *search) {
    const Self *self = search->self;
    NEIGHBOURS_EACH(point, &self->world->creatures, search->sought->centre,
                    search->sought->range_m) {
        const Presence *other = &self->world->presences[point->item];
        Known known = as_it_is(other);
        if (other->handle && fits(search, &known) && senses_glimpse(self, other) &&
            !search->visit(search->context, &known))
            return;
    }
}

static void run(const Search *search) {
    if (!point_is_set(search->sought->centre) || !search_fixtures(search) ||
        search->sought->only_fixtures)
        return;
    if (beliefs_know_all(&search->self->beliefs))
        search_everyone(search);
    else if (search_memory(search) && search->sought->glances)
        search_view(search);
}

void known_each(const Beliefs *self, const Sought *sought,
                bool (*visit)(void *context, const Known *known), void *context) {
    run(&(Search){self_of(&self->mind), sought, visit, context, &sought->range_m});
}

static bool count_one(void *context, const Known *known) {
    (void)known;
    ++*(uint32_t *)context;
    return true;
}

uint32_t known_count(const Beliefs *self, const Sought *sought) {
    uint32_t count = 0;
    run(&(Search){self_of(&self->mind), sought, count_one, &count, &sought->range_m, &count});
    return count;
}

static bool keep_nearest(void *context, const Known *known) {
    Known *best = context;
    if (!best->handle || known->distance_m < best->distance_m || known->id < best->id)
        *best = *known;
    return true;
}

Known known_nearest(const Beliefs *self, const Sought *sought) {
    Known best = {.distance_m = sought->range_m};
    run(&(Search){self_of(&self->mind), sought, keep_nearest, &best, &best.distance_m});
    return best;
}

typedef struct {
    uint64_t seed, least;
    Known winner;
} Draw;

// Each has a lot of its own, so that the order of visits cannot change the winner.
static bool keep_luckiest(void *context, const Known *known) {
    Draw *draw = context;
    uint64_t lot = random_stream(draw->seed, known->id);
    if (lot <= draw->least) {
        draw->least = lot;
        draw->winner = *known;
    }
    return true;
}

Known known_random(Beliefs *self, const Sought *sought) {
    Draw draw = {random_below(self->mind.random, UINT32_MAX), UINT64_MAX};
    known_each(self, sought, keep_luckiest, &draw);
    return draw.winner;
}

void known_friends_rows(const Beliefs *self, float range_m,
                        void (*visit)(void *context, const Kind *kind, const uint8_t *row),
                        void *context) {
    const World *world = self_of(&self->mind)->world;
    const uint8_t *relations = defs_relations(self->defs, self->kind);
    NEIGHBOURS_EACH(point, &world->creatures, self->pose->at, range_m) {
        const Presence *other = &world->presences[point->item];
        // Those of no faction count their own kind as friends here, or they could share nothing.
        if (other->handle && other->handle != self->handle && !(other->tags & TAG(dead)) &&
            (relations[other->faction] == RELATION_FRIEND || other->kind == self->kind) &&
            vec3_distance(other->at, self->pose->at) <= range_m)
            visit(context, other->kind, world->rows[point->item]);
    }
}
