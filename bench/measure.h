/* Clocks, memory and seeded numbers for the benchmark programs. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_ROUNDS = 1000 };

/* One piece of work to time. */
struct task {
    void (*prepare)(void *context); /* untimed, before each `run`; may be NULL */
    void (*run)(void *context);     /* NULL: the task is left out */
    void *context;
    double operations; /* in one `run` */
    double ns;         /* the result: the median time of one operation */
};

/* Runs the tasks in turn, `rounds` times over, so that noise falls on all of them alike. */
void measure(struct task *tasks, size_t count, int rounds);

/* The CPU time of this thread, which leaves out what other programs take. */
double cpu_ns(void);

/* Sorts the values. */
double median(double *values, size_t count);

/* The bytes that malloc has handed out and not got back. */
double heap_bytes(void);

/* Ends the program with a message. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends the program with the library's last error. */
_Noreturn void die_of_library_error(void);

static inline void must(bool succeeded)
{
    if (!succeeded) {
        die_of_library_error();
    }
}

/* Returns zeroed memory, or ends the program. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

uint64_t mix_bits(uint64_t value);

/* Returns the next number from `low` to `high`, both included. */
int random_in(uint64_t *state, int low, int high);

#endif
