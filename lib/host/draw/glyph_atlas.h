/* One texture with the TrueType glyphs that were drawn lately, of all fonts and sizes, so that text
 * goes to the graphics card in one batch. When it is full it starts again, and it grows only if it
 * cannot hold the glyphs of a frame. */
#ifndef VG3_HOST_GLYPH_ATLAS_H
#define VG3_HOST_GLYPH_ATLAS_H

#include "common/hash_table.h"
#include "host/draw/canvas.h"

struct glyph {
    uint64_t key;
    SDL_Rect source;  /* in the texture; empty if it has no pixels */
    SDL_Point offset; /* from the pen, which is on the baseline */
    int advance;
};

/* Start with all zero. */
struct glyph_atlas {
    SDL_Texture *texture;
    int side;
    SDL_Point next; /* where the next glyph goes, in the lowest row */
    int row_height;
    uint64_t first_frame; /* in which it was last empty */
    ARRAY(struct glyph) glyphs;
    struct hash_table by_key;
};

/* Frees all that it holds. It can be used again. */
void vg3_glyph_atlas_drop(struct glyph_atlas *atlas);

/* Returns the glyph, or NULL. It is good until the next one is added. */
const struct glyph *vg3_glyph_atlas_find(const struct glyph_atlas *atlas, uint64_t key);

/* Adds a glyph whose `source` is the part of `pixels` to copy. They are ARGB8888, and may be NULL
 * if that part is empty. Returns NULL after a failure. */
const struct glyph *vg3_glyph_atlas_add(struct glyph_atlas *atlas, struct canvas *canvas,
                                        struct glyph glyph, const SDL_Surface *pixels);

#endif
