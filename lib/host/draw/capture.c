#include "host/draw/capture.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

enum { BMP_HEADER_ROOM = 256 };

static int capture(struct frame *frame, struct canvas *canvas, Uint32 format, void *pixels,
                   int pitch)
{
    if (vg3_canvas_ensure_renderer(canvas) < 0) {
        return -1;
    }
    SDL_Renderer *renderer = vg3_canvas_renderer(canvas);
    vg3_frame_begin(frame, 0);
    const bool is_incomplete = vg3_frame_end(frame) < 0;
    if ((pixels ? SDL_RenderReadPixels(renderer, NULL, format, pixels, pitch)
                : SDL_RenderFlush(renderer)) < 0) {
        return FAIL(EIO, "cannot read the frame: %s", SDL_GetError());
    }
    return is_incomplete;
}

int vg3_capture_pixels(struct frame *frame, struct canvas *canvas, uint32_t *pixels)
{
    const int pitch = vg3_canvas_view(canvas).w * (int)sizeof *pixels;
    return capture(frame, canvas, SDL_PIXELFORMAT_ARGB8888, pixels, pitch);
}

static int write_bmp(SDL_Surface *surface, const char *path)
{
    const int room = surface->pitch * surface->h + BMP_HEADER_ROOM;
    void *bytes = malloc((size_t)room);
    SDL_RWops *memory = bytes ? SDL_RWFromMem(bytes, room) : NULL;
    const int result = memory && SDL_SaveBMP_RW(surface, memory, 0) == 0
                           ? vg3_write_file(path, bytes, (size_t)SDL_RWtell(memory))
                           : FAIL(NO_MEMORY);
    if (memory) {
        SDL_RWclose(memory);
    }
    free(bytes);
    return result;
}

int vg3_capture_bmp(struct frame *frame, struct canvas *canvas, const char *path)
{
    const struct vg3_rect view = vg3_canvas_view(canvas);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, view.w, view.h, 24, SDL_PIXELFORMAT_BGR24);
    if (!surface) {
        return FAIL(NO_MEMORY);
    }
    int result = capture(frame, canvas, SDL_PIXELFORMAT_BGR24, surface->pixels, surface->pitch);
    if (result >= 0 && write_bmp(surface, path) < 0) {
        result = -1;
    }
    SDL_FreeSurface(surface);
    return result;
}
