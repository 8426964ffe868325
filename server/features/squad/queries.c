// What a member can ask of his squad: for his own brain, and for the squad's behaviours.
#include "features/squad/squad.h"
#include "sim/perception/beliefs.h"

static const float ANSWER_FOR_S = 6;

Member *squad_own_member(const Beliefs *self) {
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    return rules ? ROW_AT(Member, self->mind.row, rules->member_offset) : NULL;
}

const Member *squad_under_orders(const Beliefs *self) {
    const Member *member = squad_own_member(self);
    return member && member->order && member->report == REPORT_NONE ? member : NULL;
}

const Squad *squad_own(const Beliefs *self) {
    const Member *member = squad_own_member(self);
    const uint8_t *row = member ? beliefs_group_row(self, member->leader) : NULL;
    const SquadKind *rules =
        row ? beliefs_kind(self, member->leader)->features[FEATURE_squad] : NULL;
    return rules ? ROW_AT(const Squad, row, rules->squad_offset) : NULL;
}

// One who is in no squad answers as if his had done and learnt nothing.
static const Squad *known_squad(const Beliefs *self) {
    static const Squad none = {0};
    const Squad *squad = squad_own(self);
    return squad ? squad : &none;
}

QUERY(ask_order) {
    const Member *member = squad_under_orders(self);
    return cell_symbol(member ? member->order : NAME_NONE);
}
QUERY(ask_last_order) {
    const Member *member = squad_own_member(self);
    return cell_symbol(member ? member->last_order : NAME_NONE);
}
QUERY(ask_order_at) {
    const Member *member = squad_under_orders(self);
    return cell_point(member ? member->to : point_none());
}
QUERY(ask_refused) {
    const Member *member = squad_own_member(self);
    return cell_bool(member && member->report == REPORT_REFUSED &&
                     beliefs_age_s(self, member->reported_at) < ANSWER_FOR_S);
}
QUERY(ask_size) {
    const Squad *squad = known_squad(self);
    return cell_number(squad->count ? (float)squad->count : 1);
}
QUERY(ask_leads) {
    const Member *member = squad_own_member(self);
    return cell_bool(member && member->leader == self->handle && known_squad(self)->count > 1);
}
QUERY(ask_behaviour) {
    return cell_symbol(known_squad(self)->behaviour);
}
QUERY(ask_rank) {
    const Squad *squad = known_squad(self);
    for (uint32_t man = 0; man < squad->count; man++)
        if (squad->members[man] == self->handle)
            return cell_number((float)man);
    return cell_number(0);
}
QUERY(ask_time) {
    return cell_number(beliefs_age_s(self, known_squad(self)->began_at));
}
QUERY(ask_step_time) {
    return cell_number(beliefs_age_s(self, known_squad(self)->step_at));
}
QUERY(ask_threat) {
    return cell_point(squad_news(known_squad(self), NEWS_THREAT));
}
QUERY(ask_alarm) {
    return cell_point(squad_news(known_squad(self), NEWS_ALARM));
}
QUERY(ask_goal) {
    const Squad *squad = known_squad(self);
    return cell_point(squad->news == NEWS_ALARM || squad->behaviour ? squad->goal : point_none());
}
QUERY(ask_alarm_moved) {
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    return cell_bool(rules && squad_alarm_moved(known_squad(self), rules));
}
QUERY(ask_surprised) {
    return cell_bool(known_squad(self)->news == NEWS_THREAT && !known_squad(self)->engaged);
}
QUERY(ask_in_reach) {
    return cell_bool(squad_in_reach(self, squad_news(known_squad(self), NEWS_THREAT)));
}
QUERY(ask_tried) {
    bool tried = false;
    for (size_t i = 0; args[0].symbol && i < SQUAD_MAX_TRIED; i++)
        tried |= known_squad(self)->tried[i] == args[0].symbol;
    return cell_bool(tried);
}
QUERY(ask_losses) {
    return cell_number((float)known_squad(self)->losses);
}
QUERY(ask_loss_at) {
    return cell_point(known_squad(self)->losses ? known_squad(self)->loss_at : point_none());
}
QUERY(ask_loss_age) {
    return cell_number(beliefs_age_s(self, known_squad(self)->loss_tick));
}

const QueryDef squad_queries[] = {
    {"order",
     VALUE_SYMBOL,
     {0},
     ask_order,
     "What its squad wants of it, until it reports; or none. Its squad's behaviours name the "
     "orders, such as fire, cover, advance, hunt and storm.",
     .words = "its order is #|it has no order"},
    {"order.at",
     VALUE_POINT,
     {0},
     ask_order_at,
     "Where its squad's order sends it or, for `fire`, what to fire at.",
     .words = "its order has a place|it has no order|the place of its order"},
    {"order.last",
     VALUE_SYMBOL,
     {0},
     ask_last_order,
     "Its order before this one, in the behaviour that is running.",
     .words = "its last order was #|it has had no order"},
    {"order.refused",
     VALUE_BOOL,
     {0},
     ask_refused,
     "Whether it has refused an order in the last 6 seconds.",
     .words = "it has just refused an order|it has refused no order"},
    {"squad.size",
     VALUE_NUMBER,
     {0},
     ask_size,
     "How many are in its squad, itself included.",
     .words = "its squad has # in it"},
    {"squad.leads",
     VALUE_BOOL,
     {0},
     ask_leads,
     "Whether it leads others.",
     .words = "it leads its squad|it leads nobody"},
    {"squad.rank",
     VALUE_NUMBER,
     {0},
     ask_rank,
     "Its place in its squad, from 0 for the leader.",
     .words = "its rank is #"},
    {"squad.behaviour",
     VALUE_SYMBOL,
     {0},
     ask_behaviour,
     "The behaviour that its squad is running, or none.",
     .words = "its squad is running #|its squad is running no behaviour"},
    {"squad.time",
     VALUE_NUMBER,
     {0},
     ask_time,
     "Seconds since its squad last began a behaviour.",
     .words = "its squad began # s ago|its squad has begun nothing"},
    {"squad.step_time",
     VALUE_NUMBER,
     {0},
     ask_step_time,
     "Seconds since its squad last began a step.",
     .words = "its squad's step began # s ago|its squad has begun nothing"},
    {"squad.threat",
     VALUE_POINT,
     {0},
     ask_threat,
     "The freshest sighting of the enemy, while its squad is in contact and someone is in reach; "
     "or none.",
     .words = "its squad is in contact|its squad is not in contact|its squad's enemy"},
    {"squad.alarm",
     VALUE_POINT,
     {0},
     ask_alarm,
     "With no threat, the place to look: a member's `alarm`, or an enemy who is lost or far off; "
     "or none.",
     .words = "its squad has somewhere to look|its squad has nowhere to look|the alarm"},
    {"squad.goal",
     VALUE_POINT,
     {0},
     ask_goal,
     "The alarm, as it was when the behaviour was chosen.",
     .words = "its squad has a goal|its squad has no goal|its squad's goal"},
    {"squad.alarm_moved",
     VALUE_BOOL,
     {0},
     ask_alarm_moved,
     "Whether the alarm is now further than `same_place` from the goal.",
     .words = "the alarm has moved|the alarm has not moved"},
    {"squad.tried",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_tried,
     "Whether its squad has run a behaviour to its end since the alarm last moved. It remembers "
     "eight.",
     "behaviour",
     .symbols = "squad_behaviour",
     .words = "its squad has tried $1|its squad has not tried $1"},
    {"squad.surprised",
     VALUE_BOOL,
     {0},
     ask_surprised,
     "Whether its squad has yet to react to the threat.",
     .words = "its squad is surprised|its squad is not surprised"},
    {"squad.in_reach",
     VALUE_BOOL,
     {0},
     ask_in_reach,
     "Whether it has cover, or is `near` the threat or in its sight.",
     .words = "it is in reach of the enemy|it is out of the enemy's reach",
     .effort = EFFORT_SIGHT},
    {"squad.losses",
     VALUE_NUMBER,
     {0},
     ask_losses,
     "How many of its squad have been killed.",
     .words = "its squad has lost #"},
    {"squad.loss_at",
     VALUE_POINT,
     {0},
     ask_loss_at,
     "Where the last of its squad to be killed fell, or none.",
     .words = "its squad has lost a man|its squad has lost nobody|where its squad last lost a man"},
    {"squad.loss_age",
     VALUE_NUMBER,
     {0},
     ask_loss_age,
     "Seconds since one of its squad was last killed; a million if none has been.",
     .words = "its squad lost a man # s ago|its squad has lost nobody"},
    {0},
};
