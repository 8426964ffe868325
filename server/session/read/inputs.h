// Reads what it takes to run a session again: its worlds' files, keyframes, inputs and hashes.
#pragma once

#include "session/read/session.h"

InputLog session_input_log(Session *session);
// A sealed bundle, which never reaches the disk.
Bundle *session_bundle(Session *session, uint32_t world, Error *error);
// Restores a keyframe under `defs`, or under its own world's if that is NULL.
World *session_restore(Session *session, uint32_t keyframe, const Defs *defs, int threads,
                       Error *error);
bool session_hash(Session *session, uint32_t tick, uint64_t *hash);
