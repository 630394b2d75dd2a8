/* The version, rectangles, limits and errors. */
#ifndef VG3OBJ_BASE_H
#define VG3OBJ_BASE_H

#include <stddef.h>
#include <stdint.h>

/* The release that these headers are of. VGAG3_VERSION is all three in one number, for #if: 200 is
 * 0.2.0, and 10203 would be 1.2.3. */
#define VGAG3_VERSION_MAJOR 0
#define VGAG3_VERSION_MINOR 2
#define VGAG3_VERSION_PATCH 0
#define VGAG3_VERSION                                                                              \
    (VGAG3_VERSION_MAJOR * 10000 + VGAG3_VERSION_MINOR * 100 + VGAG3_VERSION_PATCH)
#define VGAG3_VERSION_TEXT "0.2.0"

/* What stands between these two is exported, with C linkage. */
#ifdef __cplusplus
#define VGAG3_BEGIN_API                                                                            \
    _Pragma("GCC visibility push(default)") extern "C"                                             \
    {
#define VGAG3_END_API                                                                              \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define VGAG3_BEGIN_API _Pragma("GCC visibility push(default)")
#define VGAG3_END_API _Pragma("GCC visibility pop")
#endif

/* Has the compiler check the arguments of a format. To MinGW, `printf` means one without %zu. */
#if defined __MINGW32__ && !defined __clang__
#define VGAG3_PRINTF(FORMAT, FIRST) __attribute__((format(gnu_printf, FORMAT, FIRST)))
#else
#define VGAG3_PRINTF(FORMAT, FIRST) __attribute__((format(printf, FORMAT, FIRST)))
#endif

/* Ends each struct that a program fills in, or has arrays of. Leave it zero: later releases make
 * new fields of it, so the struct keeps its size and what is built today keeps working. */
#define VGAG3_RESERVED(WORDS) void *reserved[(WORDS)] /* NOLINT(bugprone-macro-parentheses) */

VGAG3_BEGIN_API

/* Room for a name and its terminator. */
#define VGAG3_OID_SIZE 65

enum {
    VGAG3_MAX_COORDINATE = 1 << 30, /* pixels lie in -2^30 .. 2^30-1 */
    VGAG3_MAX_FACTOR = 1000000,
    VGAG3_MAX_VELOCITY = 100000000, /* in 1/1000 pixel a step */
    VGAG3_MAX_TYPES = 4096,
    VGAG3_MAX_STATE_SIZE = 1 << 24, /* bytes of one managed state or component */
    VGAG3_MAX_NESTING = 1000        /* callbacks inside callbacks */
};

struct vg3_ofunc;    /* a world: types, pairs and instances */
struct vg3_quadtree; /* where a world's instances are */

/* Covers the pixels x .. x+w-1 and y .. y+h-1. y grows downwards. */
struct vg3_rect {
    int x, y, w, h;
};

struct vg3_point {
    int x, y;
};

/* Returns the VGAG3_VERSION of the library that is running. */
int VG3_version(void);

/* Returns the errno value of this thread's last error, 0 if there was none. Copies its sentence to
 * `text`, cut to `size`, unless `text` is NULL. */
int VG3_errmsg(char *text, size_t size);

/* Sets this thread's last error, for a callback that is about to return -1. */
void VG3_seterror(int errnum, const char *text);

VGAG3_END_API

#endif
