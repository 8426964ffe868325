// Answers from the recorded frames alone, for ticks that cannot be run again: those of another
// simulation revision, or of a file whose inputs are damaged.
#pragma once

#include "session/read/session.h"
#include "sim/view/scene.h"

// NULL if it is not there.
const SceneAgent *recorded_agent(const Scene *scene, uint32_t id);
// Each adds what its method does, as far as the scene tells it. `kind` may be NULL, and `subject`
// 0.
void recorded_inspect(const SceneAgent *agent, Doc *result);
void recorded_agents(const Scene *scene, const char *kind, Doc *result);
void recorded_why(Session *session, const Scene *scene, const SceneAgent *agent, uint32_t subject,
                  Doc *result);
