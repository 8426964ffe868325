#include "sim/module.h"

#define ENTRY(name) extern const SimModule name##_module;
#include "modules.def"
#undef ENTRY

const SimModule *const sim_modules[MODULE_COUNT] = {
#define ENTRY(name) &name##_module,
#include "modules.def"
#undef ENTRY
};

const char *const sim_module_names[MODULE_COUNT] = {
#define ENTRY(name) #name,
#include "modules.def"
#undef ENTRY
};
