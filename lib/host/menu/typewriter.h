/* Showing a dialogue's text a character at a time. It is this machine's own, and not in the world,
 * since a text's length depends on the language. */
#ifndef VG3_HOST_TYPEWRITER_H
#define VG3_HOST_TYPEWRITER_H

#include "host/menu/rows.h"

/* All zero for a menu that has just opened. */
struct typewriter {
    uint32_t checksum; /* of the text */
    int64_t steps;     /* since that began */
    bool is_skipped;   /* the player wants to see it all */
};

/* Returns how many characters of the text rows do not show yet. Another text starts anew. */
int vg3_typewriter_untyped(struct typewriter *typewriter, const struct listing *list,
                           int steps_a_character);

#endif
