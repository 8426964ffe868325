// The check that an agent writes only its own rows.
#include "sim/state/row_guard.h"
#include "tests/unit/sim/trial.h"

static Trial *two_wolves(void) {
    return trial_new(
        "%sspawn: [{kind: wolf, name: a, at: [5, 5]}, {kind: wolf, name: b, at: [9, 5]}]",
        trial_field());
}

TEST(row_guard_allows_an_agent_its_own_rows) {
    Trial *trial = two_wolves();
    Self a = trial_agent(trial, "a");
    RowGuard guard = row_guard_begin(trial->world);
    a.agent->health--;
    row_guard_accept(&guard, trial->world, a.slot);
    ck_assert(row_guard_end(&guard, trial->world));
    trial_free(trial);
}

TEST(row_guard_finds_a_write_to_anyone_else) {
    Trial *trial = two_wolves();
    Self a = trial_agent(trial, "a"), b = trial_agent(trial, "b");
    World *world = trial->world;
    void *others[] = {&b.agent->health,
                      b.pose,
                      b.walker,
                      &b.act->number,
                      b.mind.row,
                      &world->clock.random,
                      &world->presences[a.slot].health};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        RowGuard guard = row_guard_begin(world);
        *(uint8_t *)others[i] ^= 1;
        row_guard_accept(&guard, world, a.slot);
        ck_assert_msg(!row_guard_end(&guard, world), "write %zu went unnoticed", i);
    }
    trial_free(trial);
}
