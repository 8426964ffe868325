// What a designer's own director needs: progress along a route, players' stress, and groups. Any
// kind may ask, of those whom it knows of; one that is `omniscient` knows of everyone.
#include "features/directing/groups.h"
#include "features/directing/routes.h"
#include "features/director/director.h"
#include "sim/perception/known.h"

QUERY(ask_progress) {
    const Route *route = route_named(self->defs, args[1].symbol);
    return cell_number(route && point_is_set(args[0].point)
                           ? route_progress_m(route, self->space, args[0].point)
                           : 0);
}

QUERY(ask_along) {
    const Route *route = route_named(self->defs, args[0].symbol);
    return cell_point(route ? route_point(route, args[1].number) : point_none());
}

QUERY(ask_route_length) {
    const Route *route = route_named(self->defs, args[0].symbol);
    return cell_number(route ? route_length_m(route) : 0);
}

// Only the director's serial turn writes a player's stress, so it may be read at any time.
static float stress_of(const Beliefs *self, Handle agent) {
    const Kind *kind =
        agent == self->handle || beliefs_know_all(self) ? beliefs_kind(self, agent) : NULL;
    const CastDef *cast = kind ? kind->features[FEATURE_director] : NULL;
    const uint8_t *row = cast && cast->player ? beliefs_group_row(self, agent) : NULL;
    return row ? ROW_AT(const WatchedPlayer, row, cast->watched)->stress : 0;
}

QUERY(ask_stress) {
    return cell_number(stress_of(self, args[0].agent));
}

// Finds whoever has most of something: progress along a route, times a sign, or else stress.
typedef struct {
    const Beliefs *self;
    const Route *route;
    float sign, most;
    Known best;
} Ranking;

static bool rank(void *context, const Known *known) {
    Ranking *ranking = context;
    float value = ranking->route ? ranking->sign * route_progress_m(ranking->route,
                                                                    ranking->self->space, known->at)
                                 : stress_of(ranking->self, known->handle);
    if (!ranking->best.handle || value > ranking->most ||
        (value == ranking->most && known->id < ranking->best.id)) {
        ranking->best = *known;
        ranking->most = value;
    }
    return true;
}

static Cell first_by(const Beliefs *self, Name aspect, const Route *route, float sign) {
    Ranking ranking = {self, route, sign};
    known_each(self, &(Sought){aspect, self->pose->at, SIM_FAR}, rank, &ranking);
    return cell_agent(ranking.best.handle);
}

QUERY(ask_foremost) {
    const Route *route = route_named(self->defs, args[1].symbol);
    return route ? first_by(self, args[0].symbol, route, 1) : cell_agent(HANDLE_NONE);
}

QUERY(ask_hindmost) {
    const Route *route = route_named(self->defs, args[1].symbol);
    return route ? first_by(self, args[0].symbol, route, -1) : cell_agent(HANDLE_NONE);
}

QUERY(ask_most_stressed) {
    return first_by(self, args[0].symbol, NULL, 1);
}

static const QueryDef queries[] = {
    {"progress",
     VALUE_NUMBER,
     {VALUE_POINT, VALUE_SYMBOL},
     ask_progress,
     "Metres along a route to the part of it that is nearest to a point, and if possible in sight "
     "of it.",
     "point, route",
     .symbols = "route",
     .words = "$1 is # m along $2",
     .effort = 2 * EFFORT_SIGHT},
    {"along",
     VALUE_POINT,
     {VALUE_SYMBOL, VALUE_NUMBER},
     ask_along,
     "The point that far along a route, or its nearer end.",
     "route, metres",
     .symbols = "route",
     .words = "$1 is a route|$1 is no route|a point along $1"},
    {"route_length",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_route_length,
     "Metres from a route's first point to its last.",
     "route",
     .symbols = "route",
     .words = "$1 is # m long"},
    {"foremost",
     VALUE_AGENT,
     {VALUE_SYMBOL, VALUE_SYMBOL},
     ask_foremost,
     "Of the agents that it knows of with an aspect, the one furthest along a route.",
     "aspect, route",
     .symbols = "aspect, route",
     .words = "the foremost $1 is #|it knows of no $1"},
    {"hindmost",
     VALUE_AGENT,
     {VALUE_SYMBOL, VALUE_SYMBOL},
     ask_hindmost,
     "Of the agents that it knows of with an aspect, the one least far along a route.",
     "aspect, route",
     .symbols = "aspect, route",
     .words = "the hindmost $1 is #|it knows of no $1"},
    {"stress",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_stress,
     "A player's stress, from 0 to 1. Only an `omniscient` kind knows another's; to the rest it is "
     "0.",
     "player",
     .words = "the stress of $1 is #",
     .range = {0, 1}},
    {"most_stressed",
     VALUE_AGENT,
     {VALUE_SYMBOL},
     ask_most_stressed,
     "Of the players with an aspect, the one whose stress is highest.",
     "aspect",
     .symbols = "aspect",
     .words = "the most stressed $1 is #|it knows of no $1"},
    {0},
};

const Feature directing_feature = {
    .name = "directing", .actions = group_actions, .queries = queries};
