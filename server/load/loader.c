#include "load/loader.h"

#include "load/yaml.h"

const BundleFile *loader_file(Loader *loader, const Doc *reference) {
    if (!reference->text || !*reference->text) {
        report_error(loader->report, reference->where, "expected a file's name, not %s",
                     doc_type_name(reference));
        return NULL;
    }
    Error error;
    const char *from = reference->where.file ? reference->where.file : bundle_main(loader->bundle);
    const BundleFile *file =
        bundle_get(loader->bundle, bundle_resolve(loader->scratch, from, reference->text), &error);
    if (!file)
        report_error(loader->report, reference->where, "%s", error.message);
    return file;
}

Doc *loader_yaml(Loader *loader, const BundleFile *file) {
    return yaml_read(loader->arena, bundle_text(loader->bundle, loader->scratch, file->bytes),
                     arena_text(loader->arena, file->name), loader->report);
}
