/* Small macros that both libraries use. */
#ifndef VG3_COMMON_MACROS_H
#define VG3_COMMON_MACROS_H

#include <errno.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Tells the compiler and the analyzer what they cannot see. UBSan checks it. */
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#ifdef __OPTIMIZE__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else /* Inlined locals would not share space, and deep nesting would overflow the stack. */
#define ALWAYS_INLINE static inline
#endif
/* For a function in a header that is too rare or too long to be worth inlining. */
#define NEVER_INLINE static __attribute__((noinline, unused))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The arguments of an error: its number, then its text or format. */
#define NO_MEMORY ENOMEM, "out of memory; free some memory and try again"
#define IS_NULL(name) EINVAL, "%s is NULL; pass a valid pointer", name

#endif
