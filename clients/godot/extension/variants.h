// Godot's values from C, through nothing but the engine's own interface.
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Room for a Variant in any build of the engine, and so for any other value. Zero is nil.
typedef struct {
    uint64_t opaque[5];
} Variant;

void variants_start(GDExtensionInterfaceGetProcAddress find);
void variant_free(Variant *variant);
GDExtensionVariantType variant_type(const Variant *variant);

// `value` is in the engine's own form for that type.
Variant variant_from(GDExtensionVariantType type, void *value);
Variant variant_from_text(const char *text);
// A PackedByteArray.
Variant variant_from_bytes(const void *bytes, size_t size);
Variant variant_copy(const Variant *variant);
// Into one of the engine's own, which must be nil and may be smaller than this type.
void variant_move(GDExtensionVariantPtr to, Variant from);

bool variant_bool(const Variant *variant);
int64_t variant_int(const Variant *variant);
// Those of a PackedByteArray, for as long as it lasts unchanged. NULL if it is empty.
const uint8_t *variant_bytes(const Variant *variant, size_t *size);
// `argument` may be NULL.
Variant variant_call(const Variant *variant, const char *method, const Variant *argument);

// A StringName.
Variant name_new(const char *text);
void name_free(Variant *name);
