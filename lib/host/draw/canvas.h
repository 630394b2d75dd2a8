/* What all drawing calls draw on: the conversion from the world to the screen, the batch that takes
 * the result, and the first error of the frame. What each sprite needs is inline. */
#ifndef VG3_HOST_CANVAS_H
#define VG3_HOST_CANVAS_H

#include "host/base/last_error.h"
#include "host/draw/batch.h"
#include "host/draw/color.h"
#include "host/draw/view.h"

#include <vg3obj-host.h>

/* Other files may read it and add to its batch, and the window sets `target` and `picture`. */
struct canvas {
    bool is_drawing;       /* between the beginning and the end of a frame */
    uint64_t frame_number; /* from 1 */
    /* Drawing counts from this pixel of the world, unless it is `on_screen`, and is cut to this
     * size. Outside a frame that is the size of the whole screen. */
    struct vg3_rect view;
    bool on_screen;
    struct vg3_point lag;

    SDL_Point size;                 /* of the whole screen */
    SDL_Rect picture;               /* where that is on a target of another size, or all zero */
    struct view views[VGAG3_VIEWS]; /* of this frame */
    int view_count;
    const struct view *current; /* in the HUD it is the first */
    bool is_in_hud;
    struct vg3_rect shown;   /* the current view's part of the world */
    struct vg3_rect screen;  /* the part of the screen that is drawn on */
    SDL_FPoint corners[2];   /* on the target: of the current view, and of `screen` */
    bool is_transformed;     /* else the current view is the whole target, pixel for pixel */
    struct fine_point nudge; /* from 0 to 1: what is drawn in the world moves by this after `lag` */

    struct batch batch; /* its renderer is the window's, or one on `surface`, or NULL */
    SDL_Surface *surface;
    SDL_Texture *target;      /* with a window: one of the view's size, for pictures of a frame */
    struct saved_error error; /* its `errnum` is 0 while there is none */
};

/* A rectangle in screen pixels. Nothing that a game may pass overflows it. */
struct area {
    int64_t x, y, w, h;
};

struct canvas *vg3_canvas_new(int width, int height);
void vg3_canvas_free(struct canvas *canvas);

/* Makes a renderer that draws into memory, unless there is a renderer already. */
int vg3_canvas_ensure_renderer(struct canvas *canvas);

/* Starts a frame, whose `views` are set. */
void vg3_canvas_begin(struct canvas *canvas);

/* Has drawing go to the world in one of the `views`, or for NULL to the whole screen. */
void vg3_canvas_enter(struct canvas *canvas, const struct view *view);

/* Fills the current view. */
void vg3_canvas_clear(struct canvas *canvas, uint32_t color);

/* Returns the target's pixels for one of the screen. */
static inline double canvas_density(const struct canvas *canvas)
{
    return canvas->picture.w ? (double)canvas->picture.w / canvas->size.x : 1;
}

/* Notes that something could not be drawn. The frame goes on, and only its first error is kept. */
void vg3_canvas_note_error(struct canvas *canvas, int errnum, const char *text);

/* Ends the frame, and fails with its error if it had one. */
int vg3_canvas_end(struct canvas *canvas);

/* Chooses the coordinates of what is drawn next: the screen's, or the world's moved by `shift`,
 * which is how far an instance is drawn from its rectangle between two steps. */
void vg3_canvas_set_coordinates(struct canvas *canvas, bool on_screen, struct fine_point shift);

ALWAYS_INLINE struct area canvas_to_screen(const struct canvas *canvas, struct vg3_rect rect)
{
    struct area area = {rect.x, rect.y, rect.w, rect.h};
    if (!canvas->on_screen) {
        area.x -= (int64_t)canvas->view.x + canvas->lag.x;
        area.y -= (int64_t)canvas->view.y + canvas->lag.y;
    }
    return area;
}

/* Whether some of an area, which is not empty, is on the screen. */
ALWAYS_INLINE bool canvas_shows(const struct canvas *canvas, struct area area)
{
    return area.x < canvas->view.w && area.y < canvas->view.h && area.x + area.w > 0 &&
           area.y + area.h > 0;
}

/* Writes the part of `area` that is on the screen, or returns false if there is none. */
ALWAYS_INLINE bool canvas_clip(const struct canvas *canvas, struct area area, SDL_Rect *part)
{
    const int64_t left = SDL_max(area.x, 0);
    const int64_t top = SDL_max(area.y, 0);
    const int64_t right = SDL_min(area.x + area.w, canvas->view.w);
    const int64_t bottom = SDL_min(area.y + area.h, canvas->view.h);
    if (left >= right || top >= bottom) {
        return false;
    }
    *part = (SDL_Rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

static inline struct paint color_paint(uint32_t color)
{
    return (struct paint){.mode = SDL_BLENDMODE_BLEND, .color = sdl_color(with_alpha(color))};
}

/* Fills an area with a paint that has no texture. */
ALWAYS_INLINE void canvas_fill(struct canvas *canvas, const struct paint *paint, struct area area)
{
    SDL_Rect part;
    if (canvas_clip(canvas, area, &part)) {
        batch_add_rect(&canvas->batch, paint, part);
    }
}

/* Stretches a paint's texture over an area that is not empty, and whose sides fit an int. If that
 * is on the screen, so does its corner. */
ALWAYS_INLINE void canvas_copy(struct canvas *canvas, const struct paint *paint, struct area area)
{
    if (LIKELY(canvas_shows(canvas, area))) {
        batch_add_rect(&canvas->batch, paint,
                       (SDL_Rect){(int)area.x, (int)area.y, (int)area.w, (int)area.h});
    }
}

#endif
