/* Reading and comparing the values of worlds, for tools, replays and tests. */
#ifndef VG3OBJ_INSPECT_H
#define VG3OBJ_INSPECT_H

#include "objects.h"

VGAG3_BEGIN_API

/* One thing that a game can observe. Its texts are valid only during the call that gets it. */
struct vg3_value {
    unsigned int id;   /* its instance, or 0 */
    const char *owner; /* that instance's type; else "world", "variable", "timer" or the like */
    const char *name;  /* such as "x", "state.motion.vx", "health.points" or "[2].due" */
    const char *text;  /* a number, a text in quotes, or the bytes of what is not described */
    int64_t number;    /* if it is one */
};

/* Calls `visit` for each value of the instance with that id, or for 0 of the whole world. It leaves
 * out the library's own fields that are 0, and the zeros in arrays of over 16. `visit` must not
 * change the world. Inside a callback it is EBUSY. */
int VG3_inspect(struct vg3_ofunc *ofstruct, unsigned int instanceid,
                void (*visit)(const struct vg3_value *value, void *context), void *context);

/* Returns 0 if two worlds have the same values, or 1 and a sentence in `text`, cut to `size`, that
 * names the oldest instance and its first field that differ. What is not described does not count.
 */
int VG3_compare(struct vg3_ofunc *ofstruct, struct vg3_ofunc *expected, char *text, size_t size);

/* A hash, and two checksums that can tell where a world differs from it. */
struct vg3_digest {
    uint64_t hash;
    uint32_t by_instance, by_field;
    int is_quick; /* 1 if it is from VG3_quick_digest */
};

/* As VG3_hash, but without the bytes of states and components that are not described, since their
 * padding may differ from run to run, and without the pictures of tiles and cells. With none of
 * those, `hash` is VG3_hash. */
int VG3_digest(struct vg3_ofunc *ofstruct, struct vg3_digest *digest);

/* As VG3_digest, for checking each step. Of the types that have over 1024 instances and neither
 * `f_run` nor `moves`, it takes some hundred instances, and other ones in the next step. */
int VG3_quick_digest(struct vg3_ofunc *ofstruct, struct vg3_digest *digest);

/* Returns 0 if a world has that digest, else 1. Then `text`, cut to `size`, names the instance if
 * only one differs, and the field if only one does; otherwise it is empty. */
int VG3_digest_check(struct vg3_ofunc *ofstruct, const struct vg3_digest *digest, char *text,
                     size_t size);

VGAG3_END_API

#endif
