// An agent's squad, for `inspect` and `why`.
#include "features/squad/squad.h"
#include "mind/trace.h"
#include "sim/state/effects.h"

void squad_inspect(Self *self, Doc *out) {
    const Squad *squad = squad_own(&self->beliefs);
    if (!squad || squad->count < 2)
        return;
    const Member *member = squad_under_orders(&self->beliefs);
    Doc *map = doc_add_map(out, "squad");
    world_add_id(self->world, map, "leader", squad->members[0]);
    Doc *members = doc_add_list(map, "members");
    for (uint32_t i = 0; i < squad->count; i++)
        world_add_id(self->world, members, NULL, squad->members[i]);
    if (squad->behaviour)
        doc_add_text(map, "behaviour", defs_text(self->defs, squad->behaviour));
    if (member)
        doc_add_text(map, "order", defs_text(self->defs, member->order));
}

static void explain_order(Self *self, const Squad *squad) {
    const Member *member = squad_own_member(&self->beliefs);
    const SquadRole *role =
        member->order ? squad_role(self->kind, squad->behaviour, member->step, member->role) : NULL;
    if (role)
        trace_line(&self->mind, 1, TRACE_CHOSEN, role->where,
                   "its order is %s, at [%.1f, %.1f], as %s in the step %s%s%s",
                   defs_text(self->defs, member->order), member->to.x, member->to.y,
                   defs_text(self->defs, role->name), defs_text(self->defs, member->step),
                   member->report ? ", and it has reported: " : "",
                   defs_text(self->defs, squad_words(self->defs)->reports[member->report]));
}

// On a copy of the squad, in which nobody has orders and everyone's random stream is a copy too.
static void explain_rival(Self *self, SquadView *view, const SquadBehaviour *behaviour) {
    const char *name = defs_text(self->defs, behaviour->name);
    Mind *mind = &self->mind;
    const Expr *when = behaviour->conditions[SQUAD_WHEN],
               *unless = behaviour->conditions[SQUAD_UNLESS];
    const SquadRole *role = NULL;
    if (when && !squad_holds(view, behaviour->name, SQUAD_WHEN))
        trace_line(mind, 1, TRACE_FAILED, expr_where(when), "%s needs %s, which holds for nobody",
                   name, expr_text(when));
    else if (unless && squad_holds(view, behaviour->name, SQUAD_UNLESS))
        trace_line(mind, 1, TRACE_FAILED, expr_where(unless),
                   "%s is ruled out, since for someone %s", name, expr_text(unless));
    else if (behaviour->steps.count &&
             (role = squad_unfilled(view, behaviour->name, behaviour->steps.items, 0)))
        trace_line(mind, 1, TRACE_FAILED, role->where, "%s has too few for the role %s", name,
                   defs_text(self->defs, role->name));
    else
        trace_line(mind, 1, TRACE_REJECTED, behaviour->where, "%s could begin, once %s is over",
                   name, view->squad->behaviour ? "this behaviour" : "the squad's pause");
}

static void explain_rivals(Self *self, Handle leader) {
    SquadView view;
    Member members[SQUAD_MAX_MEMBERS] = {0};
    Random randoms[SQUAD_MAX_MEMBERS];
    if (!squad_view(self->world, leader, &view))
        return;
    for (uint32_t man = 0; man < view.count; man++) {
        randoms[man] = *view.men[man].mind.random;
        view.men[man].mind.random = &randoms[man];
        view.men[man].mind.rehearsing = true;
        view.members[man] = &members[man];
    }
    for (size_t i = 0; i < view.rules->behaviours.count; i++)
        if (view.rules->behaviours.items[i].name != view.squad->behaviour)
            explain_rival(self, &view, &view.rules->behaviours.items[i]);
}

void squad_explain(Self *self) {
    const Squad *squad = squad_own(&self->beliefs);
    if (!squad || squad->count < 2)
        return;
    Handle leader = squad_own_member(&self->beliefs)->leader;
    const SquadBehaviour *behaviour =
        squad_behaviour(world_presence(self->world, leader)->kind, squad->behaviour);
    trace_line(&self->mind, 0, TRACE_NOTE, behaviour ? behaviour->where : (Where){0},
               "it is in %s's squad of %d, which is running %s",
               world_label(self->world, leader, self->mind.trace->arena), squad->count,
               behaviour ? defs_text(self->defs, behaviour->name) : "no behaviour");
    explain_order(self, squad);
    if (squad->news)
        explain_rivals(self, leader);
}
