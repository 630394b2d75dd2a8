#include "harness.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct test *first_test;
static _Thread_local char context[256];

void register_test(struct test *test)
{
    static struct test **end = &first_test;
    *end = test;
    end = &test->next;
}

void set_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char what[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);

    char error[256];
    char message[2048];
    VG3_errmsg(error, sizeof error);
    (void)snprintf(message, sizeof message, "%s:%d: %s [%s] (last error: %s)", file, line, what,
                   context, error);
    report_failure(message);
}

void expect_between(const char *file, int line, const char *what, int64_t value, int64_t low,
                    int64_t high)
{
    if (value < low || value > high) {
        fail_at(file, line, "%s is %" PRId64 ", not %" PRId64 "..%" PRId64, what, value, low, high);
    }
}

void expect_equal(const char *file, int line, const char *what, int64_t value, int64_t expected)
{
    if (value != expected) {
        fail_at(file, line, "%s is %" PRId64 ", not %" PRId64, what, value, expected);
    }
}

void expect_text(const char *file, int line, const char *text, const char *expected)
{
    if (!text || strcmp(text, expected) != 0) {
        fail_at(file, line, "got \"%s\", not \"%s\"", text ? text : "(NULL)", expected);
    }
}

void expect_rect(const char *file, int line, struct vg3_rect rect, struct vg3_rect expected)
{
    if (memcmp(&rect, &expected, sizeof rect) != 0) {
        fail_at(file, line, "got %d,%d,%d,%d, not %d,%d,%d,%d", rect.x, rect.y, rect.w, rect.h,
                expected.x, expected.y, expected.w, expected.h);
    }
}

void expect_error(const char *file, int line, int errnum, const char *word)
{
    char text[2048];
    expect_equal(file, line, "the error number", VG3_errmsg(text, sizeof text), errnum);
    if (!strstr(text, word)) {
        fail_at(file, line, "the error does not mention \"%s\"", word);
    }
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    EXPECT(memory);
    return memory;
}

int roll(struct dice *dice, int low, int high)
{
    dice->state = dice->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    const uint64_t range = (uint64_t)((int64_t)high - low) + 1;
    return (int)(low + (int64_t)((dice->state >> 32) * range >> 32));
}

bool one_in(struct dice *dice, int count)
{
    return roll(dice, 1, count) == 1;
}

static long setting(const char *name)
{
    const char *text = getenv(name);
    const long value = text ? strtol(text, NULL, 10) : 1;
    EXPECT(value > 0);
    return value;
}

void for_each_seed(int count, void (*property)(struct dice *dice))
{
    const long first = setting("VG3_TEST_SEED");
    const long end = first + count * setting("VG3_TEST_SCALE");
    for (long seed = first; seed < end; seed++) {
        set_context("VG3_TEST_SEED=%ld", seed);
        struct dice dice = {(uint64_t)seed * UINT64_C(0x9E3779B97F4A7C15)};
        dice.state ^= dice.state >> 29;
        property(&dice);
    }
}
