#include "load/level.h"

#include "base/services.h"

bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out) {
    return services_current()->importer->read(loader, doc, out);
}

bool level_is_file(const char *name) {
    return services_current()->importer->is_level_file(name);
}
