// The server's figures: the result of `stats`, and the same in Prometheus's text format.
#pragma once

#include "api/service.h"

void metrics_add_stats(Service *service, Doc *result);
void metrics_write(Server *server, Bytes *out);
