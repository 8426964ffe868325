// What makes ticks run: the clock, or clients' `step` calls.
#pragma once

#include "api/service.h"

// Runs the ticks that are due or asked for, for about `slice_s`. True if more wait.
bool ticks_run(Server *server, double slice_s);
bool ticks_on_clock(const Server *server);
// When the next tick is due, if the clock is running no faster than real time; otherwise never.
double ticks_deadline_s(const Server *server);
// The Shell's `clock_changed`.
void ticks_restart_clock(Service *service, bool was_paused);
// Whether the ticks are well behind the clock.
bool ticks_are_late(const Server *server);
// Tells the log and the clients when the world slows for want of time, and when it recovers.
void ticks_tell_pace(Server *server);
