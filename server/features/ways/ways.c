#include "features/features.h"
#include "features/ways/costs.h"
#include "features/ways/links.h"
#include "sim/action/action.h"

const WaysDefs *ways_defs(const Defs *defs) {
    return defs->features[FEATURE_ways];
}

QUERY(ask_cost) {
    return cell_number(costs_price(self, args[0].symbol));
}

QUERY(ask_on_link) {
    return cell_bool(self->walker->link_type != LINK_NONE);
}

static const QueryDef queries[] = {
    {"cost",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_cost,
     "How many times the distance a zone or surface costs it; a million if it is forbidden.",
     "floor",
     .symbols = "cost",
     .words = "$1 costs it # times the distance|$1 is forbidden to it"},
    {"link.active",
     VALUE_BOOL,
     {0},
     ask_on_link,
     "Whether it is in a jump, a drop or a vault, or on a ladder or a lift.",
     .words = "it is on a link|it is not on a link"},
    {0},
};

#define FLOOR_PARAM \
    { "floor", VALUE_SYMBOL, NULL, "A name in some kind's `costs`.", "cost" }

static const ActionDef actions[] = {
    {"set_cost",
     "Changes what a zone or a surface costs it, and so the ways that it takes.",
     {FLOOR_PARAM, {"times", VALUE_NUMBER, "1", "Times the distance, from 0.05 to 1000."}},
     AT_ONCE(costs_set)},
    {"forbid",
     "Keeps it off a zone or a surface, until `set_cost`.",
     {FLOOR_PARAM},
     AT_ONCE(costs_forbid)},
    {0},
};

static const InputDef inputs[] = {{"link", false, links_check_link, links_apply_link},
                                  {"unlink", false, links_check_unlink, links_apply_unlink},
                                  {"costs", false, costs_check, costs_apply},
                                  {0}};

static const ViewDef views[] = {{"links", false, links_answer}, {0}};

extern const LoadSection ways_section;

const Feature ways_feature = {.name = "ways",
                              .keys = &ways_section,
                              .actions = actions,
                              .queries = queries,
                              .inputs = inputs,
                              .views = views,
                              .inspect = costs_inspect,
                              .describe = links_describe};
