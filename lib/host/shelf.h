/* Pictures or sounds, kept by name. */
#ifndef VG3_HOST_SHELF_H
#define VG3_HOST_SHELF_H

#include <stddef.h>

/* The first member of each picture and sound. */
struct asset {
    struct asset *next;
    char *name;
    int errnum;  /* not 0: it could not be loaded, and waits for vg3_assets_retry */
    char *error; /* why, or NULL */
};

enum { SHELF_CHAINS = 256 };

struct shelf {
    struct asset *chains[SHELF_CHAINS];
};

struct asset *vg3_shelf_find(const struct shelf *shelf, const char *name);

/* Adds a zeroed struct of `size` bytes that starts with an asset. EEXIST if the name is taken. */
struct asset *vg3_shelf_add(struct shelf *shelf, const char *name, size_t size);

void vg3_shelf_each(struct shelf *shelf, void (*visit)(struct asset *asset));

/* Frees the structs, but not what their owners put in them. */
void vg3_shelf_free(struct shelf *shelf);

#endif
