#include "measure.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vgagames3.h>

/* WebAssembly has no clock of CPU time, and its sizes fit the older struct. */
#ifdef __EMSCRIPTEN__
#define CPU_CLOCK CLOCK_MONOTONIC
#define mallinfo2 mallinfo
#else
#define CPU_CLOCK CLOCK_THREAD_CPUTIME_ID
#endif

void measure(struct task *tasks, size_t count, int rounds)
{
    double(*samples)[MAX_ROUNDS] = allocate(count, sizeof *samples);
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            const struct task *task = &tasks[i];
            if (!task->run) {
                continue;
            }
            if (task->prepare) {
                task->prepare(task->context);
            }
            double start = cpu_ns();
            task->run(task->context);
            samples[i][round] = (cpu_ns() - start) / task->operations;
        }
    }
    for (size_t i = 0; i < count; i++) {
        tasks[i].ns = median(samples[i], (size_t)rounds);
    }
    free(samples);
}

double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CPU_CLOCK, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void die_of_library_error(void)
{
    char text[256];
    VG3_errmsg(text, sizeof text);
    die("a call failed; the last error is: %s", text);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        die("out of memory");
    }
    return memory;
}

uint64_t mix_bits(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

int random_in(uint64_t *state, int low, int high)
{
    *state += 0x9e3779b97f4a7c15U;
    return (int)(low + (int64_t)(mix_bits(*state) % (uint64_t)((int64_t)high - low + 1)));
}
