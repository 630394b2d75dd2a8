/* Makes a Check suite of the declared tests, with a case for each file: CK_RUN_CASE=move-cases.c
 * runs that file alone. */
#include "harness.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

void report_failure(const char *message)
{
    ck_abort_msg("%s", message);
    abort();
}

static void run_test(int index)
{
    const struct test *test = first_test;
    for (int i = 0; i < index; i++) {
        test = test->next;
    }
    test->run();
}

Suite *test_suite(void)
{
    static TTest entries[1000]; /* Check keeps pointers to them */
    /* Check's own four seconds are too few for a long run, or on a busy machine. */
    EXPECT_OK(setenv("CK_DEFAULT_TIMEOUT", "3600", 0));
    Suite *suite = suite_create("core");
    TCase *tcase = NULL;
    const char *file = "";
    int index = 0;
    for (const struct test *test = first_test; test; test = test->next, index++) {
        if (strcmp(test->file, file) != 0) {
            file = test->file;
            const char *slash = strrchr(file, '/');
            tcase = tcase_create(slash ? slash + 1 : file);
            suite_add_tcase(suite, tcase);
        }
        EXPECT(index < COUNT(entries));
        entries[index] = (TTest){test->name, run_test, test->file, test->line};
        tcase_add_loop_test(tcase, &entries[index], index, index + 1);
    }
    return suite;
}
