/* What two machines must have in common to play together. It holds nothing that differs between
 * two platforms' builds of the same source, so it cannot cover the code itself. */
#ifndef VG3_HOST_IDENTITY_H
#define VG3_HOST_IDENTITY_H

#include <stdbool.h>
#include <vg3obj-host.h>

enum { IDENTITY_BUILD, IDENTITY_LEVEL, IDENTITY_SEED, IDENTITY_PARTS };

struct identity_part {
    uint64_t value;
    char text[100]; /* names it in a refusal */
};

struct identity {
    struct identity_part parts[IDENTITY_PARTS];
};

/* It reads the first level's file. */
int vg3_identity_of(struct identity *identity, const struct vg3_game *game, uint64_t seed);

/* Returns true if they match, and otherwise writes for the joiner what differs. */
bool vg3_identity_matches(const struct identity *server, const struct identity *joiner, char *text,
                          size_t room);

#endif
