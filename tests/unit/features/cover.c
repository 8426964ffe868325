// Claims on cover, which an agent queues and its squad grants at once.
#include "features/cover/cover.h"
#include "sim/action/action.h"
#include "sim/state/runtime.h"
#include "tests/unit/sim/trial.h"

#include <string.h>

static void leave_cover(Self *self) {
    for (size_t i = 0; i < self->defs->actions.count; i++)
        if (strcmp(self->defs->actions.items[i]->name, "leave_cover") == 0)
            action_start(self, self->defs->actions.items[i], &(Value){VALUE_BOOL}, NULL);
    ck_assert_ptr_null(cover_held(&self->beliefs));
}

TEST(cover_that_is_left_and_granted_again_in_one_tick_stays_claimed) {
    Trial *trial = trial_new("format: 1\nlevel: {rows: ['.......', '..%%%%%%..', '.......']}\n"
                             "spawn: [{kind: soldier, name: a, at: [0.5, 0.5]},"
                             " {kind: soldier, name: b, at: [6.5, 0.5]}]\n");
    Self a = trial_agent(trial, "a"), b = trial_agent(trial, "b");
    cover_grant(&a, 1, point_none());
    leave_cover(&a);
    cover_grant(&a, 1, point_none());
    world_merge(trial->world);
    cover_grant(&b, 1, point_none());
    ck_assert_ptr_nonnull(cover_held(&a.beliefs));
    ck_assert_ptr_null(cover_held(&b.beliefs));
    trial_free(trial);
}

// Only a damaged save could say so, and those who ask go on to use the point.
TEST(an_agent_without_a_point_is_never_sheltered) {
    Trial *trial = trial_new("format: 1\nlevel: {rows: ['.......', '..%%%%%%..', '.......']}\n"
                             "spawn: [{kind: soldier, name: a, at: [0.5, 0.5]}]\n");
    Self a = trial_agent(trial, "a");
    *cover_state(&a.beliefs) = (CoverState){.point = 1, .arrived_at = 1, .good = true};
    ck_assert(cover_sheltered(&a.beliefs));
    cover_state(&a.beliefs)->point = 0;
    ck_assert(!cover_sheltered(&a.beliefs));
    trial_free(trial);
}
