#include "base/packer.h"
#include "tests/unit/unit.h"

TEST(the_quick_packers_write_what_the_library_does) {
    for (int bit = 0; bit < 32; bit++) {
        for (uint32_t value = (1u << bit) - 1; value != (1u << bit) + 2; value++) {
            Bytes expected = {0};
            msgpack_packer packer = packer_into(&expected);
            msgpack_pack_uint32(&packer, value);
            msgpack_pack_int32(&packer, (int32_t)value);
            msgpack_pack_int32(&packer, (int32_t)(0 - value));
            msgpack_pack_array(&packer, value);
            packer_bool(&packer, value & 1);
            uint8_t made[5 * PACKER_MAX_INT_BYTES], *at = packer_put_uint(made, value);
            at = packer_put_int(packer_put_int(at, (int32_t)value), (int32_t)(0 - value));
            at = packer_put_bool(packer_put_array(at, value), value & 1);
            ck_assert_uint_eq((size_t)(at - made), expected.size);
            ck_assert_mem_eq(made, expected.data, expected.size);
            bytes_free(&expected);
        }
    }
}
