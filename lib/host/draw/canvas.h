/* What all drawing calls draw on: SDL's renderer, the conversion to screen coordinates, and
 * the first error of the frame. */
#ifndef VG3_HOST_CANVAS_H
#define VG3_HOST_CANVAS_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

struct canvas;

/* A rectangle in screen pixels. Nothing that a game may pass overflows it. */
struct area {
    int64_t x, y, w, h;
};

struct canvas *vg3_canvas_new(int width, int height);
void vg3_canvas_free(struct canvas *canvas);

/* Draws with a window's renderer from now on. Pass NULL before that is destroyed. */
void vg3_canvas_set_renderer(struct canvas *canvas, SDL_Renderer *renderer);

/* Makes a renderer that draws into memory, unless there is a renderer already. */
int vg3_canvas_ensure_renderer(struct canvas *canvas);

SDL_Renderer *vg3_canvas_renderer(const struct canvas *canvas);

/* Starts a frame, and clears it. `view` is the world pixel at the screen's top left. */
void vg3_canvas_begin(struct canvas *canvas, struct vg3_point view, uint32_t background);

/* Notes that something could not be drawn. The frame goes on, and only its first error is kept. */
void vg3_canvas_note_error(struct canvas *canvas, int errnum, const char *text);

/* Ends the frame, and fails with its error if it had one. */
int vg3_canvas_end(struct canvas *canvas);

/* Returns true between the beginning and the end of a frame. */
bool vg3_canvas_is_drawing(const struct canvas *canvas);

/* Returns the part of the world that this frame shows. */
struct vg3_rect vg3_canvas_view(const struct canvas *canvas);

/* Chooses the coordinates of what is drawn next: the screen's, or the world's moved back by `lag`,
 * which is how far an instance is drawn behind its rectangle between two steps. */
void vg3_canvas_set_coordinates(struct canvas *canvas, bool on_screen, struct vg3_point lag);

struct area vg3_canvas_to_screen(const struct canvas *canvas, struct vg3_rect rect);

/* Writes the part of `area` that is on the screen, or returns false if there is none. */
bool vg3_canvas_clip(const struct canvas *canvas, struct area area, SDL_Rect *part);

/* Sets the colour of lines and of vg3_canvas_fill. */
void vg3_canvas_set_color(const struct canvas *canvas, uint32_t color);

void vg3_canvas_fill(const struct canvas *canvas, struct area area);

#endif
