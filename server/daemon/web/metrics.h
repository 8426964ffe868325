// The server's figures: the result of `stats`, and the same in Prometheus's text format.
#pragma once

#include "api/source.h"

void metrics_add_stats(Server *server, Doc *result);
void metrics_write(Server *server, Bytes *out);
