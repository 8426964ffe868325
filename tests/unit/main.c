// Runs every unit test, or those whose file or name holds the word given.
#include "base/list.h"
#include "import/import.h"
#include "tests/unit/unit.h"

#include <string.h>

// Far above any test's time: it ends a hang, and measures nothing.
enum { TIMEOUT_S = 300 };

static LIST(const TTest *) tests;

void unit_register(const TTest *test) {
    LIST_PUSH(tests, test);
}

int main(int argc, char **argv) {
    import_start();
    const char *word = argc > 1 ? argv[1] : "";
    Suite *suite = suite_create("menace");
    TCase *group = NULL;
    const char *file = "";
    for (size_t i = 0; i < tests.count; i++) {
        const TTest *test = tests.items[i];
        if (!strstr(test->file, word) && !strstr(test->name, word))
            continue;
        if (strcmp(file, test->file) != 0) {
            file = test->file;
            group = tcase_create(file);
            tcase_set_timeout(group, TIMEOUT_S);
            suite_add_tcase(suite, group);
        }
        tcase_add_test(group, test);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
