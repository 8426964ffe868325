// Maths, text, sorting, JSON and the job pool.
#include "base/doc_json.h"
#include "base/jobs.h"
#include "base/list.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/text.h"
#include "import/base64.h"
#include "load/bundle.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

static const double RADIANS = 3.14159265358979323846 / 180;

TEST(maths_agrees_with_libm) {
    Random random = 1;
    double worst = 0;
    for (int i = 0; i < 20000; i++) {
        float angle = random_between(&random, -720, 720), x = random_between(&random, -20, 20),
              y = random_between(&random, -20, 20);
        worst = fmax(worst, fabs(maths_sin(angle) - sin(angle * RADIANS)));
        worst = fmax(worst, fabs(maths_cos(angle) - cos(angle * RADIANS)));
        worst = fmax(worst, fabs(maths_atan2(y, x) * RADIANS - atan2((double)y, (double)x)));
        worst = fmax(worst, fabs(maths_exp(x) / exp((double)x) - 1));
        worst = fmax(worst, fabs(maths_log(fabsf(x)) - log(fabs((double)x))));
    }
    ck_assert_double_lt(worst, 3e-6);
    ck_assert_float_eq(maths_cos(90), 0);
    ck_assert_float_eq(maths_atan2(0, -1), 180);
    ck_assert_float_eq(maths_turn(350, 10), 20);
    ck_assert_float_eq(maths_wrap(-1e-10f), 0);
    ck_assert_int_eq(maths_floor(1e30f), 2000000000);
    ck_assert_int_eq(maths_floor(-0.5f), -1);
}

#define BYTES(literal) ((Span){(const uint8_t *)(literal), sizeof(literal) - 1})

TEST(text_reads_as_people_save_it) {
    Arena arena = {0};
    Error error;
    const Span forms[] = {BYTES("\xef\xbb\xbfn\xc3\xa9\r\n\xe2\x82\xac"),
                          BYTES("n\xc3\xa9\r\xe2\x82\xac")};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        ck_assert_str_eq(text_read(&arena, forms[i], "f", &error), "n\xc3\xa9\n\xe2\x82\xac");
    const Span others[] = {BYTES("a\r\n\xc3\xa9\0"), BYTES("a\n\xc3\xa9\xc8\xe2")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        ck_assert_ptr_null(text_read(&arena, others[i], "f", &error));
        ck_assert(strstr(error.message, "f:2:2:") && strstr(error.message, "as UTF-8"));
    }
    ck_assert_str_eq(text_printable(&arena, "\x1b[2J\xc2\x9b\xc3\xa9\n"),
                     "\\x1b[2J\\xc2\\x9b\xc3\xa9\\x0a");
    ck_assert(!text_is_utf8("\xed\xa0\x80", 3) && !text_is_utf8("\xc0\x80", 2));
    arena_free(&arena);
}

TEST(json_round_trips) {
    Arena arena = {0};
    Bytes out = {0};
    Span json = BYTES("{\"a\": [1, -2.5, 0.1, true, null], \"b\\\"\": \"\\u001B\\n\", \"c\": {}}");
    doc_to_json(doc_from_json(&arena, json, "f", NULL), &out);
    ck_assert_str_eq(bytes_text(&out), (const char *)json.data);
    bytes_free(&out);
    arena_free(&arena);
}

TEST(json_is_safe_to_print_and_keeps_floats_short) {
    Arena arena = {0};
    Bytes out = {0};
    Doc *map = doc_new(&arena, DOC_MAP);
    doc_add_float(map, "cut \xc3", 0.1f);
    doc_add_float(map, "far", INFINITY);
    doc_add_text(map, "c1", "\xc2\x9b");
    doc_to_json(map, &out);
    ck_assert_str_eq(bytes_text(&out), "{\"cut ?\": 0.1, \"far\": null, \"c1\": \"\\u009B\"}");
    bytes_free(&out);
    arena_free(&arena);
}

TEST(base64_decodes_any_length_with_or_without_padding) {
    const char *const cases[][2] = {{"", ""},
                                    {"YQ==", "a"},
                                    {"YQ", "a"},
                                    {"\n YWI=\n ", "ab"},
                                    {"YWI", "ab"},
                                    {"YWJj\n", "abc"},
                                    {"YW\r\nJj ZA==", "abcd"},
                                    {"+/+/", "\xfb\xff\xbf"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes out = {0};
        ck_assert(base64_decode(cases[i][0], &out));
        ck_assert_uint_eq(out.size, strlen(cases[i][1]));
        ck_assert_str_eq(bytes_text(&out), cases[i][1]);
        ck_assert(!base64_decode("YW*j", &out));
        bytes_free(&out);
    }
}

TEST(references_resolve_from_their_file) {
    Arena arena = {0};
    ck_assert_str_eq(bundle_resolve(&arena, "kinds/a.yaml", "../trees/./b.xml"), "trees/b.xml");
    ck_assert_str_eq(bundle_resolve(&arena, "world.yaml", "..\\maps\\c.map"), "../maps/c.map");
    ck_assert_str_eq(bundle_resolve(&arena, "../x/a.tmx", "../../t.tsx"), "../../t.tsx");
    ck_assert_str_eq(bundle_resolve(&arena, "kinds/a.yaml", "builtin/kinds/b.xml"),
                     "builtin/kinds/b.xml");
    arena_free(&arena);
}

TEST(sorting_orders_any_count) {
    Random random = 2;
    for (size_t count = 0; count < 200; count += 7) {
        Sorted items[200];
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += items[i].item = items[i].key = random_next(&random);
        sort_by_key(items, count);
        for (size_t i = 0; i < count; i++) {
            ck_assert(i == 0 || items[i - 1].key < items[i].key);
            sum -= items[i].item;
        }
        ck_assert_uint_eq(sum, 0);
    }
}

TEST(sorting_survives_keys_that_defeat_its_pivots) {
    enum { COUNT = 3000 };
    Sorted *items = memory_new(COUNT, sizeof *items);
    for (size_t i = 0; i < COUNT; i++)
        items[i] = (Sorted){i % 97 ? 0 : COUNT - i, i};
    sort_by_key(items, COUNT);
    bool rising = true;
    uint64_t sum = items[0].item;
    for (size_t i = 1; i < COUNT; sum += items[i++].item)
        rising &= items[i - 1].key <= items[i].key;
    ck_assert(rising && sum == COUNT * (COUNT - 1) / 2);
    free(items);
}

static size_t blocks_in(const Arena *arena) {
    size_t count = 0;
    // A block begins with its link.
    for (void *const *block = (void *const *)arena->first; block; block = *block)
        count++;
    return count;
}

TEST(an_arena_keeps_its_blocks_for_steady_use_but_not_after_a_burst) {
    Arena arena = {0};
    for (int i = 0; i < 40; i++)
        arena_alloc(&arena, 1 << 20);
    arena_reset(&arena);
    ck_assert_uint_eq(blocks_in(&arena), 40);
    arena_alloc(&arena, 1 << 20);
    arena_reset(&arena);
    ck_assert_uint_eq(blocks_in(&arena), 10);
    for (int i = 0; i < 12; i++)
        ck_assert_int_eq(*(char *)arena_alloc(&arena, 1 << 20), 0);
    arena_free(&arena);
}

static void visit(void *context, uint32_t begin, uint32_t end, int worker) {
    (void)worker;
    while (begin < end)
        ((int *)context)[begin++]++;
}

TEST(jobs_cover_each_index_once) {
    Jobs *jobs = jobs_new(4);
    int visits[1000] = {0};
    for (int round = 0; round < 200; round++)
        jobs_for(jobs, 1000, 7, visit, visits);
    jobs_free(jobs);
    for (int i = 0; i < 1000; i++)
        ck_assert_int_eq(visits[i], 200);
}

static const char *nearest(const char *typed, const char *candidate) {
    Spelling spelling = {.typed = typed};
    spelling_offer(&spelling, candidate);
    return spelling.best;
}

TEST(only_a_likely_slip_gets_a_hint) {
    ck_assert(nearest("site", "sight") && nearest("wofl", "wolf") && nearest("SOLDER", "soldier"));
    ck_assert(!nearest("coin", "cabinet") && !nearest("Location", "locker"));
}
