#include "variants.h"

#include <string.h>

#define BYTES GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY

static struct {
    GDExtensionInterfaceVariantDestroy variant_destroy;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionInterfaceVariantNewCopy variant_new_copy;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
    GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
    GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor;
    GDExtensionInterfaceStringNewWithUtf8Chars string_new_with_utf8_chars;
    GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
} godot;

void variants_start(GDExtensionInterfaceGetProcAddress find) {
#define FIND(name) godot.name = (__typeof__(godot.name))(void (*)(void))find(#name)
    FIND(variant_destroy);
    FIND(variant_get_type);
    FIND(variant_new_copy);
    FIND(variant_call);
    FIND(variant_construct);
    FIND(variant_get_ptr_destructor);
    FIND(get_variant_from_type_constructor);
    FIND(get_variant_to_type_constructor);
    FIND(string_new_with_utf8_chars);
    FIND(string_name_new_with_utf8_chars);
    FIND(packed_byte_array_operator_index);
    FIND(packed_byte_array_operator_index_const);
}

void variant_free(Variant *variant) {
    godot.variant_destroy(variant);
    *variant = (Variant){0};
}

GDExtensionVariantType variant_type(const Variant *variant) {
    return godot.variant_get_type(variant);
}

Variant variant_from(GDExtensionVariantType type, void *value) {
    Variant variant;
    godot.get_variant_from_type_constructor(type)(&variant, value);
    return variant;
}

static void unwrap(GDExtensionVariantType type, const Variant *variant, void *value) {
    godot.get_variant_to_type_constructor(type)(value, (Variant *)variant);
}

Variant variant_from_text(const char *text) {
    Variant string;
    godot.string_new_with_utf8_chars(&string, text);
    Variant variant = variant_from(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
    return variant;
}

Variant variant_from_bytes(const void *bytes, size_t size) {
    Variant variant, array,
        count = variant_from(GDEXTENSION_VARIANT_TYPE_INT, &(int64_t){(int64_t)size});
    godot.variant_construct(BYTES, &variant, NULL, 0, &(GDExtensionCallError){0});
    if (!size)
        return variant;
    Variant failure = variant_call(&variant, "resize", &count);
    if (variant_int(&failure))
        return variant;
    unwrap(BYTES, &variant, &array);
    variant_free(&variant); // so that writing does not make a copy
    memcpy(godot.packed_byte_array_operator_index(&array, 0), bytes, size);
    variant = variant_from(BYTES, &array);
    godot.variant_get_ptr_destructor(BYTES)(&array);
    return variant;
}

Variant variant_copy(const Variant *variant) {
    Variant copy;
    godot.variant_new_copy(&copy, variant);
    return copy;
}

void variant_move(GDExtensionVariantPtr to, Variant from) {
    godot.variant_new_copy(to, &from);
    variant_free(&from);
}

bool variant_bool(const Variant *variant) {
    GDExtensionBool value;
    unwrap(GDEXTENSION_VARIANT_TYPE_BOOL, variant, &value);
    return value;
}

int64_t variant_int(const Variant *variant) {
    int64_t number;
    unwrap(GDEXTENSION_VARIANT_TYPE_INT, variant, &number);
    return number;
}

const uint8_t *variant_bytes(const Variant *variant, size_t *size) {
    Variant array, count = variant_call(variant, "size", NULL);
    *size = (size_t)variant_int(&count);
    if (!*size)
        return NULL;
    unwrap(BYTES, variant, &array);
    const uint8_t *bytes = godot.packed_byte_array_operator_index_const(&array, 0);
    godot.variant_get_ptr_destructor(BYTES)(&array);
    return bytes;
}

Variant variant_call(const Variant *variant, const char *method, const Variant *argument) {
    Variant result, name = name_new(method);
    GDExtensionConstVariantPtr arguments[] = {argument};
    godot.variant_call((Variant *)variant, &name, arguments, argument != NULL, &result,
                       &(GDExtensionCallError){0});
    name_free(&name);
    return result;
}

Variant name_new(const char *text) {
    Variant name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void name_free(Variant *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}
