/* What the drawing calls draw with. */
#ifndef VG3_HOST_DRAW_H
#define VG3_HOST_DRAW_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

#define WHITE 0xffffffffU

enum { MAX_SCALE = 256 };

struct pen {
    SDL_Renderer *renderer; /* NULL between frames */
    struct vg3_point view;  /* the world pixel at the screen's top left */
    struct vg3_point lag;   /* of the instance that is drawing, behind its rectangle */
    bool on_screen;
    bool software; /* the renderer has no graphics card behind it */
};

/* A rectangle in screen pixels, wide enough for anything that a game may pass. */
struct area {
    int64_t x, y, w, h;
};

static inline uint32_t vg3_with_alpha(uint32_t color)
{
    return color >> 24 ? color : color | 0xff000000U;
}

/* Gives true inside a drawing callback. */
bool vg3_can_draw(const struct vg3_game *game);

struct area vg3_on_screen(const struct vg3_game *game, struct vg3_rect rect);

/* Gives false if no part of `area` is on the screen, and otherwise that part. */
bool vg3_visible_part(const struct vg3_game *game, struct area area, SDL_Rect *part);

void vg3_set_color(const struct pen *pen, uint32_t color);
void vg3_set_tint(SDL_Texture *texture, uint32_t color, SDL_BlendMode mode);

#endif
