#include "features/interest/interest.h"
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/known.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"

STATE_FIELDS(Interest, INTEREST_STATE, interest_fields);

enum { IMPROVISED_TRIES = 6 };
static const float SAME_PLACE_M = 1.5f, LOOK_M = 2;

QUERY(ask_random_near) {
    Sought sought = {args[0].symbol, args[1].point, args[2].number, .only_fixtures = true};
    return cell_agent(known_random(self, &sought).handle);
}

// NULL for a kind without `interests`.
static Interest *interest_of(const Beliefs *self) {
    const InterestDef *def = self->kind->features[FEATURE_interest];
    return def ? ROW_AT(Interest, self->mind.row, def->offset) : NULL;
}

static Cell recent(const Beliefs *self, uint32_t back) {
    const Interest *interest = interest_of(self);
    return cell_point(interest && back < interest->count ? interest->recent[back] : point_none());
}

QUERY(ask_at) {
    return recent(self, 0);
}

QUERY(ask_previous) {
    return recent(self, 1);
}

QUERY(ask_look) {
    const Interest *interest = interest_of(self);
    return cell_point(interest && interest->count ? interest->look : point_none());
}

// Where to search: an area of the level's partition, or else a circle.
typedef struct {
    int32_t area;
    Vec3 centre;
    float radius_m;
} SearchArea;

static bool ground_holds(const Self *self, const SearchArea *ground, Vec3 at) {
    const Level *level = self->defs->level;
    if (ground->area >= 0)
        return level_area_at(level, at) == ground->area;
    return vec3_distance(at, ground->centre) <= ground->radius_m &&
           self_can_roam_to(&self->beliefs, at);
}

static float from_recent_m(const Interest *interest, Vec3 at) {
    float least_m = SIM_FAR;
    for (uint32_t i = 0; i < interest->count; i++)
        least_m = maths_min(least_m, vec3_distance(interest->recent[i], at));
    return least_m;
}

// Near places are likelier, but any can come next, so that no route can be learnt.
static const Place *draw_place(Self *self, const SearchArea *ground, const Interest *interest) {
    const InterestDef *def = self->kind->features[FEATURE_interest];
    const Place *chosen = NULL;
    float total = 0;
    for (size_t i = 0; i < self->defs->places.count; i++) {
        const Place *place = &self->defs->places.items[i];
        if (place->type != def->type || !ground_holds(self, ground, place->at) ||
            from_recent_m(interest, place->at) < SAME_PLACE_M)
            continue;
        float weight = 1 / (4 + vec3_distance(self->pose->at, place->at));
        total += weight;
        if (random_unit(self->mind.random) * total <= weight)
            chosen = place;
    }
    return chosen;
}

// Where no designer's place is left: of a few random points, the farthest from those just seen.
static Vec3 improvise(Self *self, const SearchArea *ground, const Interest *interest) {
    const LevelArea *area =
        ground->area >= 0 ? level_area(self->defs->level, (uint32_t)ground->area) : NULL;
    Vec3 best = area ? area->centre : point_none();
    float best_m = -1;
    for (int i = 0; i < IMPROVISED_TRIES; i++) {
        Vec3 at = area ? self_random_point_in(&self->beliefs, area->bounds)
                       : self_random_point(&self->beliefs, ground->centre, ground->radius_m);
        if (!point_is_set(at) || !ground_holds(self, ground, at))
            continue;
        float apart_m = maths_min(from_recent_m(interest, at), vec3_distance(self->pose->at, at));
        if (apart_m > best_m) {
            best = at;
            best_m = apart_m;
        }
    }
    return best;
}

static Status choose_interest(Self *self, const Value *args) {
    Interest *interest = interest_of(&self->beliefs);
    if (!interest)
        return action_fail(self, "its kind has no `interests`");
    int32_t area = maths_round(args[2].as.number);
    SearchArea ground = {area < (int64_t)level_area_count(self->defs->level) ? area : -1,
                         memory_locate(&self->beliefs, args[0]), args[1].as.number};
    if (ground.area < 0 && !point_is_set(ground.centre))
        return action_fail(self, "it does not know where to search");
    const Place *place = draw_place(self, &ground, interest);
    Vec3 at = place ? place->at : improvise(self, &ground, interest);
    if (!point_is_set(at))
        return action_fail(self, "there is no floor to search there");
    float facing_deg = place ? place->facing_deg : random_between(self->mind.random, 0, 360);
    interest->look = vec3_shift(at, vec2_scale(vec2_heading(facing_deg), LOOK_M));
    for (int i = INTEREST_RECENT - 1; i > 0; i--)
        interest->recent[i] = interest->recent[i - 1];
    interest->recent[0] = at;
    interest->count += interest->count < INTEREST_RECENT;
    return STATUS_SUCCESS;
}

static const QueryDef queries[] = {
    {"interest.at",
     VALUE_POINT,
     {0},
     ask_at,
     "The point that `choose_interest` last chose.",
     .words = "it has a point of interest|it has no point of interest|its point of interest"},
    {"interest.look",
     VALUE_POINT,
     {0},
     ask_look,
     "What to look at from the point that `choose_interest` last chose.",
     .words = "it has something to look at|it has nothing to look at|what it means to look at"},
    {"interest.previous",
     VALUE_POINT,
     {0},
     ask_previous,
     "The point that `choose_interest` chose the time before last.",
     .words = "it has an earlier point of interest|it has no earlier point of interest|its last "
              "point of interest"},
    {"random_near",
     VALUE_AGENT,
     {VALUE_SYMBOL, VALUE_POINT, VALUE_NUMBER},
     ask_random_near,
     "Any fixture with that aspect within so many metres of a point.",
     "aspect, point, metres",
     .random = true,
     .symbols = "aspect",
     .words = "# is within $3 m of $2|no $1 is within $3 m of $2"},
    {0},
};

static const ActionDef actions[] = {
    {"choose_interest",
     "Sets `interest.at` to a point of interest that it has not just visited, or makes one up.",
     {{"around", VALUE_POINT, "self", "The middle of the search."},
      {"radius", VALUE_NUMBER, "8", "How far from there, in metres."},
      {"area", VALUE_NUMBER, "-1", "An area to search instead, such as `job.area`."}},
     AT_ONCE(choose_interest)},
    {0},
};

extern const LoadSection interest_section;

const Feature interest_feature = {
    .name = "interest", .keys = &interest_section, .actions = actions, .queries = queries};
