#include "base/services.h"

static const Services none, *current = &none;

void services_use(const Services *services) {
    current = services;
}

const Services *services_current(void) {
    return current;
}
