// Answers questions about past ticks, from a session file or from a run that is still going.
// An answer may take seconds, so ask off the loop. Use one History from one thread at a time.
#pragma once

#include "session/read/session.h"
#include "session/write/recorder.h"
#include "sim/view/scene.h"

typedef struct History History;

History *history_of_file(const char *path, Error *error);
// Reads the recorder's ring and file while it goes on recording. It must not outlive the recorder.
History *history_of_recorder(Recorder *recorder);
void history_free(History *history);
// The session of a History made from a file.
Session *history_file(const History *history);

// Whether a method is about a stretch of ticks: `timeline`, `decisions`, `events`, `meter` or
// `names`.
bool history_is_range(const char *method);
// Answers one of those as the protocol describes it; or, for the `tick` in `args`, `why` or any of
// sim_query's methods. `error` must not be NULL.
SimResult history_query(History *history, const char *method, const Doc *args, Doc *result,
                        Error *error);
// What could be seen after a tick. Valid until the next call.
const Scene *history_scene(History *history, uint32_t tick, Error *error);
// Answers `parting`. The other History is of a file.
bool history_parting(History *history, History *other, uint32_t from, Doc *result, Error *error);
