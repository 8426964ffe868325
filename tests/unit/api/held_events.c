#include "api/held_events.h"
#include "tests/unit/unit.h"

#include <string.h>

static void share(HeldEvents *first, HeldEvents *second, const char *events) {
    EventBatch *batch =
        event_batch_new((Span){(const uint8_t *)events, strlen(events)}, (uint32_t)strlen(events));
    held_events_share(first, batch);
    held_events_share(second, batch);
    event_batch_release(batch);
}

static void expect_held(HeldEvents *held, const char *events) {
    ck_assert_uint_eq(held->count, strlen(events));
    ck_assert_uint_eq(held_events_bytes(held), strlen(events));
    Bytes out = {0};
    held_events_take(held, &out);
    ck_assert_str_eq(bytes_text(&out), events);
    bytes_free(&out);
}

TEST(shared_events_keep_their_order_among_a_subscribers_own) {
    HeldEvents all = {0}, mixed = {0};
    share(&all, &mixed, "ab");
    share(&all, &mixed, "");
    bytes_add(&mixed.own, "X", 1);
    mixed.count++;
    share(&all, &mixed, "cd");
    ck_assert_uint_eq(all.own.size, 0);
    expect_held(&mixed, "abXcd");
    share(&all, &mixed, "e");
    expect_held(&all, "abcde");
    expect_held(&all, "");
    held_events_free(&all);
    held_events_free(&mixed);
}
