// A Link's work when it has a `local` world in place of a socket.
#pragma once

#include "link.h"

void menace_local_link_flush(Link *link);
const char *menace_local_link_receive(Link *link);
