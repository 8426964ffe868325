// For commands that write a world which extends another.
#pragma once

#include "cli/cli.h"

// Appends the `extends` line that leads from the file `out` to the bundle's world. It makes the
// folders that lead to `out`.
bool derived_add_extends(Bytes *yaml, const Bundle *bundle, const char *out, Error *error);
// Appends `set`, from a list of "PATH=VALUE", unless that is empty.
void derived_add_settings(Bytes *yaml, const Doc *settings);
// Appends a value on one line. JSON is YAML too.
void derived_add_value(Bytes *yaml, const Doc *value);
