// Which HTTP requests are meant for us. A page elsewhere can make a browser reach loopback, by its
// address or by pointing a name of its own there, but it cannot forge Origin or Host.
#pragma once

#include "base/doc.h"

// The names that the server goes by, as a list of text: loopback's, the address that it is bound
// to (or, bound to all, this machine's), and `allowed`.
Doc *hosts_ours(Arena *arena, const char *bound, const Doc *allowed);
// Whether a Host header is one of them. Its port does not count, so that tunnels work.
bool hosts_include(const Doc *hosts, const char *header);
// Whether an Origin header is that of a page served from that Host.
bool hosts_same_origin(const char *origin, const char *host);
