#include "load/level.h"

#include "base/services.h"
#include "load/pack/packed_level.h"

bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out) {
    const BundleFile *packed = bundle_find(loader->bundle, BUNDLE_PACKED_LEVEL);
    if (packed)
        return packed_level_read(loader, doc, packed->bytes, out);
    size_t first_file = bundle_count(loader->bundle);
    if (!services_current()->importer->read(loader, doc, out))
        return false;
    if (loader->packing)
        packed_level_write(loader, doc, out, first_file);
    return true;
}

bool level_is_file(const char *name) {
    return services_current()->importer->is_level_file(name);
}
