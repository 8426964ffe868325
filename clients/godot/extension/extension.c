// libmenace as the Godot class MenaceLocalWorld, which addons/menace/local_link.gd uses.
#include "variants.h"

#include <menace/local.h>
#include <stdlib.h>

enum { READ_BYTES = 1 << 16, MOST_LOG_BYTES = 1 << 30, MOST_ARGUMENTS = 6 };
enum {
    INT = GDEXTENSION_VARIANT_TYPE_INT,
    BYTES = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
    CALLABLE = GDEXTENSION_VARIANT_TYPE_CALLABLE,
};

typedef struct {
    MenaceLocal *local;
    Variant reader, file; // a Callable from a path to its bytes, and the last that it gave
    char buffer[READ_BYTES];
} World;

typedef const Variant *const *Arguments;

static GDExtensionInterfaceGetProcAddress find;
static GDExtensionClassLibraryPtr library;
#define GODOT(type, name) ((GDExtensionInterface##type)(void (*)(void))find(name))

static const void *read_file(void *context, const char *path, size_t *size) {
    World *world = context;
    Variant name = variant_from_text(path);
    variant_free(&world->file);
    world->file = variant_call(&world->reader, "call", &name);
    variant_free(&name);
    return (int)variant_type(&world->file) == BYTES ? variant_bytes(&world->file, size) : NULL;
}

static void close_world(World *world) {
    menace_local_close(world->local);
    world->local = NULL;
    variant_free(&world->reader);
    variant_free(&world->file);
}

// (path in UTF-8 with its NUL, seed, ticking, threads, log_bytes, reader): "", or why not. With an
// empty Callable it reads the disk itself.
static Variant open_world(World *world, Arguments args) {
    close_world(world);
    world->reader = variant_copy(args[5]);
    Variant is_null = variant_call(&world->reader, "is_null", NULL);
    MenaceLocalOptions options = {.seed = (uint64_t)variant_int(args[1]),
                                  .ticking = (int32_t)variant_int(args[2]),
                                  .threads = (int32_t)variant_int(args[3]),
                                  .log_bytes = (size_t)variant_int(args[4]),
                                  .context = world,
                                  .read_file = variant_bool(&is_null) ? NULL : read_file};
    size_t size;
    const char *path = (const char *)variant_bytes(args[0], &size);
    world->local = menace_local_open(path && !path[size - 1] ? path : NULL, &options, world->buffer,
                                     READ_BYTES);
    return variant_from_text(world->local ? "" : world->buffer);
}

static Variant send_bytes(World *world, Arguments args) {
    size_t size;
    const uint8_t *bytes = variant_bytes(args[0], &size);
    if (bytes)
        menace_local_send(world->local, bytes, size);
    return (Variant){0};
}

static Variant receive_bytes(World *world, Arguments args) {
    (void)args;
    return variant_from_bytes(world->buffer,
                              menace_local_receive(world->local, world->buffer, READ_BYTES));
}

static Variant get_error(World *world, Arguments args) {
    (void)args;
    const char *cause = menace_local_error(world->local);
    return variant_from_text(cause ? cause : "");
}

static Variant take_log(World *world, Arguments args) {
    int64_t room = variant_int(args[0]);
    void *log = room > 0 && room <= MOST_LOG_BYTES ? malloc((size_t)room) : NULL;
    Variant bytes =
        variant_from_bytes(log, log ? menace_local_log(world->local, log, (size_t)room) : 0);
    free(log);
    return bytes;
}

typedef struct {
    const char *name;
    Variant (*run)(World *world, Arguments args);
    int count, types[MOST_ARGUMENTS];
} Method;

static const Method methods[] = {
    {"open", open_world, 6, {BYTES, INT, INT, INT, INT, CALLABLE}},
    {"send", send_bytes, 1, {BYTES}},
    {"receive", receive_bytes, 0, {0}},
    {"get_error", get_error, 0, {0}},
    {"take_log", take_log, 1, {INT}},
};

static void call(void *data, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr *args, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Method *method = data;
    World *world = instance;
    bool sound = count == method->count && (world->local || method->run == open_world);
    for (int i = 0; sound && i < count; i++)
        sound = (int)variant_type(args[i]) == method->types[i];
    error->error = sound ? GDEXTENSION_CALL_OK : GDEXTENSION_CALL_ERROR_INVALID_METHOD;
    if (sound)
        variant_move(result, method->run(world, (Arguments)args));
}

static GDExtensionObjectPtr create(void *data, GDExtensionBool notify) {
    (void)data;
    World *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    Variant parent = name_new("Object"), name = name_new("MenaceLocalWorld");
    GDExtensionObjectPtr object =
        GODOT(ClassdbConstructObject2, "classdb_construct_object2")(&parent);
    GODOT(ObjectSetInstance, "object_set_instance")(object, &name, world);
    name_free(&parent);
    name_free(&name);
    if (notify) {
        Variant self = variant_from(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
        Variant postinitialize = variant_from(GDEXTENSION_VARIANT_TYPE_INT, &(int64_t){0});
        variant_call(&self, "notification", &postinitialize);
        variant_free(&self);
    }
    return object;
}

static void destroy(void *data, GDExtensionClassInstancePtr world) {
    (void)data;
    close_world(world);
    free(world);
}

// Each takes any arguments and gives any value, so that one `call` serves them all.
static void add_method(const Variant *class, const Method *method) {
    enum { NIL_IS_VARIANT = 1 << 17 };
    Variant name = name_new(method->name), empty = {0};
    GDExtensionPropertyInfo result = {
        .name = &empty, .class_name = &empty, .hint_string = &empty, .usage = NIL_IS_VARIANT};
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = (void *)method,
                                       .call_func = call,
                                       .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                                                       GDEXTENSION_METHOD_FLAG_VARARG,
                                       .has_return_value = true,
                                       .return_value_info = &result};
    GODOT(ClassdbRegisterExtensionClassMethod, "classdb_register_extension_class_method")
    (library, class, &info);
    name_free(&name);
}

static void add_class(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    Variant parent = name_new("Object"), name = name_new("MenaceLocalWorld");
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true, .create_instance_func = create, .free_instance_func = destroy};
    GODOT(ClassdbRegisterExtensionClass4, "classdb_register_extension_class4")
    (library, &name, &parent, &info);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        add_method(&name, &methods[i]);
    name_free(&parent);
    name_free(&name);
}

static void remove_class(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    Variant name = name_new("MenaceLocalWorld");
    GODOT(ClassdbUnregisterExtensionClass, "classdb_unregister_extension_class")(library, &name);
    name_free(&name);
}

GDExtensionBool menace_godot_start(GDExtensionInterfaceGetProcAddress finder,
                                   GDExtensionClassLibraryPtr self,
                                   GDExtensionInitialization *start);

GDExtensionBool menace_godot_start(GDExtensionInterfaceGetProcAddress finder,
                                   GDExtensionClassLibraryPtr self,
                                   GDExtensionInitialization *start) {
    find = finder;
    library = self;
    variants_start(finder);
    *start = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, add_class,
                                         remove_class};
    return true;
}
