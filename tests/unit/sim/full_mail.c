// A message that finds no room is never lost in silence.
#include "sim/perception/mail.h"
#include "tests/unit/sim/trial.h"

static Trial *crier_with_room_for(size_t room) {
    Trial *trial =
        trial_new("%skinds:\n  crier:\n    machines: {m: {execute: [{send: cry}, "
                  "{send: cry}, {signal: sent}], on_message: {cry: [{signal: heard}]}}}\n"
                  "spawn: [{kind: crier, name: c, at: [2, 2]}]\n",
                  trial_field());
    Letter late = mail_from(trial->world, HANDLE_NONE, WORD_used);
    late.due_at = world_after(trial->world, 1000);
    while (trial->world->letters.count < WORLD_MAX_LETTERS - room)
        world_post(trial->world, &late);
    return trial;
}

TEST(a_message_that_loses_the_last_place_is_reported) {
    Trial *trial = crier_with_room_for(1);
    ck_assert_int_gt(trial_until(trial, "type: signal, name: sent", 5), 0);
    ck_assert_int_eq(trial_count(trial, "type: message_lost, name: cry, agent: 1"), 1);
    trial_free(trial);
}

TEST(sending_fails_while_the_mail_is_full) {
    Trial *trial = crier_with_room_for(0);
    ck_assert_int_eq(trial_until(trial, "type: signal, name: sent", 5), -1);
    ck_assert_int_eq(trial_count(trial, "type: message_lost"), 0);
    Doc *args = doc_new(&trial->arena, DOC_MAP);
    doc_add_text(args, "message", "cry");
    Error error;
    SimResult result = sim_submit(trial->world, (SimInput){1, "send", args},
                                  doc_new(&trial->arena, DOC_MAP), &error);
    ck_assert_int_eq(result, SIM_REFUSED);
    ck_assert_str_eq(error.message, "too many messages are on their way");
    trial_free(trial);
}
