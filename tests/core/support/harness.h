/* Declaring tests, and what they expect. The tests see nothing of their runner, so they also run
 * on the platforms of tests/matrix, which have no Check. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <errno.h>
#include <stdbool.h>
#include <vgagames3.h>

struct test {
    const char *name, *file;
    int line;
    void (*run)(void);
    struct test *next;
};

extern struct test *first_test;

void register_test(struct test *test);

/* Ends the test as failed. The runner defines it. */
_Noreturn void report_failure(const char *message);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static struct test test = {#name, __FILE__, __LINE__, name, NULL};                         \
        register_test(&test);                                                                      \
    }                                                                                              \
    static void name(void)

/* Names the case or the seed in any later failure. */
__attribute__((format(printf, 1, 2))) void set_context(const char *format, ...);

__attribute__((format(printf, 3, 4))) _Noreturn void fail_at(const char *file, int line,
                                                             const char *format, ...);
void expect_between(const char *file, int line, const char *what, int64_t value, int64_t low,
                    int64_t high);
void expect_equal(const char *file, int line, const char *what, int64_t value, int64_t expected);
void expect_text(const char *file, int line, const char *text, const char *expected);
void expect_rect(const char *file, int line, struct vg3_rect rect, struct vg3_rect expected);
void expect_error(const char *file, int line, int errnum, const char *word);

#define HERE __FILE__, __LINE__
#define FAIL_TEST(...) fail_at(HERE, __VA_ARGS__)
#define EXPECT(condition) ((condition) ? (void)0 : FAIL_TEST("expected %s", #condition))
#define EXPECT_EQ(value, expected) expect_equal(HERE, #value, (int64_t)(value), (int64_t)(expected))
#define EXPECT_BETWEEN(value, low, high)                                                           \
    expect_between(HERE, #value, (int64_t)(value), (int64_t)(low), (int64_t)(high))
#define EXPECT_OK(call) EXPECT_EQ(call, 0)
#define EXPECT_TEXT(text, expected) expect_text(HERE, text, expected)
#define EXPECT_RECT(rect, ...) expect_rect(HERE, rect, (struct vg3_rect){__VA_ARGS__})

/* The expression sets that error, with `word` in its text. */
#define EXPECT_ERROR(expression, errnum, word)                                                     \
    (VG3_seterror(0, ""), (expression), expect_error(HERE, errnum, word))
#define EXPECT_FAILS(call, errnum, word) EXPECT_ERROR(EXPECT_EQ(call, -1), errnum, word)
#define EXPECT_NULL(call, errnum, word) EXPECT_ERROR(EXPECT((call) == NULL), errnum, word)

#define COUNT(array) ((int)VGAG3_COUNT(array))
#define RECT(...) ((struct vg3_rect){__VA_ARGS__})
#define POINT(...) ((struct vg3_point){__VA_ARGS__})

/* Zeroed memory, or a failed test. */
void *allocate(size_t count, size_t size);

/* Seeded random numbers that are the same on every platform. */
struct dice {
    uint64_t state;
};

int roll(struct dice *dice, int low, int high);
bool one_in(struct dice *dice, int count);

/* Runs a property for `count` seeds, times the variable VG3_TEST_SCALE. VG3_TEST_SEED is the first
 * seed, so a failure can be run again at once. */
void for_each_seed(int count, void (*property)(struct dice *dice));

#endif
