#include "host/draw/capture.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

/* Offsets in a BMP file. A screenshot has a mark in the four bytes that the format leaves to
 * programs, by which it is told from a game's pictures. */
enum { MARK_AT = 6, WIDTH_AT = 18, HEIGHT_AT = 22, DEPTH_AT = 28, RESOLUTION_AT = 38 };
enum { BMP_HEADER_ROOM = 256, DEPTH = 24 };
static const char mark[4] = {'V', 'G', '3', 'S'};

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
    unsigned char *bytes = malloc((size_t)room);
    SDL_RWops *memory = bytes ? SDL_RWFromMem(bytes, room) : NULL;
    int result = memory && SDL_SaveBMP_RW(surface, memory, 0) == 0 ? 0 : FAIL(NO_MEMORY);
    if (result == 0) {
        memcpy(bytes + MARK_AT, mark, sizeof mark);
        result = vg3_write_file(path, bytes, (size_t)SDL_RWtell(memory));
    }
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
        SDL_CreateRGBSurfaceWithFormat(0, view.w, view.h, DEPTH, SDL_PIXELFORMAT_BGR24);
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

static int64_t number_at(const unsigned char *bytes)
{
    Uint32 number;
    memcpy(&number, bytes, sizeof number);
    return SDL_SwapLE32(number);
}

bool vg3_is_screenshot(const unsigned char header[BMP_HEADER_SIZE], int width, int height)
{
    /* The first release wrote no mark. */
    const bool fits =
        number_at(header + WIDTH_AT) == width && number_at(header + HEIGHT_AT) == height &&
        number_at(header + DEPTH_AT) == DEPTH && number_at(header + RESOLUTION_AT) == 0;
    return memcmp(header, "BM", 2) == 0 &&
           (memcmp(header + MARK_AT, mark, sizeof mark) == 0 || fits);
}
