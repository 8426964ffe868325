// Queries on the tables of a session's open part. Each takes the arguments of the protocol's method
// of its name, and adds to `result`; finish with session_finish.
#pragma once

#include "session/read/session.h"

enum { LOOKUP_DEFAULT_LIMIT = 1000 };

void lookup_decisions(Session *session, uint32_t agent, const Doc *args, Doc *result);
// `agent` may be 0, for all.
void lookup_events(Session *session, uint32_t agent, const Doc *args, Doc *result);
void lookup_meter(Session *session, const Doc *args, Doc *result);
void lookup_names(Session *session, const Doc *args, Doc *result);
// Adds each row as a map of the columns that are not NULL.
void lookup_add_rows(Db *db, Doc *list, Row *row);
// "ada", or "wolf 12" for an agent with no name.
const char *lookup_label(Session *session, uint32_t agent, Arena *arena);
// Adds the id as `agent` and that label as `name`; both nil for 0.
void lookup_add_agent(Session *session, uint32_t agent, Doc *result);
