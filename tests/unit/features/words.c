// Every query can say its answer, for `why`.
#include "mind/grounds.h"
#include "sim/feature.h"
#include "tests/unit/unit.h"

TEST(every_query_has_words_that_fit_it) {
    Bytes problems = {0};
    for (int i = 0; i < feature_count; i++)
        for (const QueryDef *query = features[i]->queries; query && query->name; query++)
            if (grounds_check(query))
                bytes_printf(&problems, "\n%s, in %s: %s", query->name, features[i]->name,
                             grounds_check(query));
    ck_assert_msg(!problems.size, "%.1500s", bytes_text(&problems));
    bytes_free(&problems);
}

TEST(words_that_do_not_fit_a_query_are_refused) {
    static const QueryDef misfits[] = {
        {"silent", VALUE_BOOL},
        {"one_sided", VALUE_BOOL, .words = "it sees"},
        {"numberless", VALUE_NUMBER, .words = "it is far|it is # m away"},
        {"nounless", VALUE_POINT, .words = "it has cover|it has none"},
        {"overreaching", VALUE_BOOL, {VALUE_AGENT}, .words = "it sees $2|it does not"},
    };
    for (size_t i = 0; i < COUNT_OF(misfits); i++)
        ck_assert_msg(grounds_check(&misfits[i]), "%s passed", misfits[i].name);
}
