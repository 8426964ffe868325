#include "sim/action/host.h"

#include "sim/action/action.h"
#include "sim/state/runtime.h"

static Status host_start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    return action_start(self_of(mind), action, args, ticket);
}

static Status host_poll(Mind *mind, Ticket ticket) {
    const Act *legs = self_legs(self_of(mind)), *hands = self_hands(self_of(mind));
    const Act *act = ticket == legs->ticket || ticket == legs->succeeded ? legs : hands;
    if (act->action && ticket == act->ticket)
        return STATUS_RUNNING;
    return ticket && ticket == act->succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

static void host_halt(Mind *mind, Ticket ticket) {
    action_halt_ticket(self_of(mind), ticket);
}

static const char *host_failure(Mind *mind) {
    return self_legs(self_of(mind))->failure;
}

static Doc *host_emit(Mind *mind, const char *type) {
    return self_emit(self_of(mind), type);
}

static void host_decide(Mind *mind, Name doing, Name reason, Name rule) {
    Agent *agent = self_of(mind)->agent;
    agent->doing = doing;
    agent->reason = reason;
    agent->rule = rule;
    agent->decided_at = mind->now;
}

static const char *host_label(Mind *mind, Handle agent, Arena *arena) {
    return world_label(self_of(mind)->world, agent, arena);
}

const MindHost action_host = {.start = host_start,
                              .poll = host_poll,
                              .halt = host_halt,
                              .failure = host_failure,
                              .emit = host_emit,
                              .decide = host_decide,
                              .label = host_label};
