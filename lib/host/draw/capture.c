#include "host/draw/capture.h"

#include "host/base/ascii.h"
#include "host/base/last_error.h"
#include "host/files/whole_file.h"

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>
#endif

/* Offsets in a BMP file. A screenshot has a mark in the four bytes that the format leaves to
 * programs, by which it is told from a game's pictures. */
enum { MARK_AT = 6, WIDTH_AT = 18, HEIGHT_AT = 22, DEPTH_AT = 28, RESOLUTION_AT = 38 };
enum { HEADER_ROOM = 1024, DEPTH = 24 };
static const char mark[4] = {'V', 'G', '3', 'S'};

/* In a PNG file the mark is an empty chunk after the first. Its name tells editors to drop it. */
enum { PNG_MARK_AT = 33, PNG_MARK_SIZE = 12 };
static const char png_mark[] = "\0\0\0\0vgSS\x41\x7c\xf3\x20";

static int capture(struct frame *frame, struct canvas *canvas, Uint32 format, void *pixels,
                   int pitch)
{
    if (vg3_canvas_ensure_renderer(canvas) < 0) {
        return -1;
    }
    SDL_Renderer *renderer = canvas->batch.renderer;
    SDL_SetRenderTarget(renderer, canvas->target);
    canvas->picture = (SDL_Rect){0};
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
    const int pitch = canvas->view.w * (int)sizeof *pixels;
    return capture(frame, canvas, SDL_PIXELFORMAT_ARGB8888, pixels, pitch);
}

static bool is_png_name(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && equal_any_case(ending, ".png");
}

int vg3_capture_check_name(const char *path)
{
#ifdef HAVE_SDL_IMAGE
    const bool has_png = true;
#else
    const bool has_png = false;
#endif
    return has_png || !is_png_name(path)
               ? 0
               : FAIL(ENOTSUP, "%s: a host without SDL2_image writes no PNG; name it .bmp", path);
}

/* Returns the file's size, or 0. `memory` writes to `bytes`. */
static size_t encode(SDL_Surface *surface, bool as_png, SDL_RWops *memory, unsigned char *bytes)
{
    if (!as_png && SDL_SaveBMP_RW(surface, memory, 0) == 0) {
        memcpy(bytes + MARK_AT, mark, sizeof mark);
        return (size_t)SDL_RWtell(memory);
    }
#ifdef HAVE_SDL_IMAGE
    if (as_png && SDL_RWseek(memory, PNG_MARK_SIZE, RW_SEEK_SET) >= 0 &&
        IMG_SavePNG_RW(surface, memory, 0) == 0) {
        memmove(bytes, bytes + PNG_MARK_SIZE, PNG_MARK_AT);
        memcpy(bytes + PNG_MARK_AT, png_mark, PNG_MARK_SIZE);
        return (size_t)SDL_RWtell(memory);
    }
#endif
    return 0;
}

static int write_picture(SDL_Surface *surface, const char *path)
{
    /* A PNG of noise is a little larger than its pixels. */
    const int room = 2 * surface->pitch * surface->h + HEADER_ROOM;
    unsigned char *bytes = malloc((size_t)room);
    SDL_RWops *memory = bytes ? SDL_RWFromMem(bytes, room) : NULL;
    const size_t size = memory ? encode(surface, is_png_name(path), memory, bytes) : 0;
    const int result = size > 0 ? vg3_write_file(path, bytes, size) : FAIL(NO_MEMORY);
    if (memory) {
        SDL_RWclose(memory);
    }
    free(bytes);
    return result;
}

int vg3_capture_file(struct frame *frame, struct canvas *canvas, const char *path)
{
    if (vg3_capture_check_name(path) < 0) {
        return -1;
    }
    const struct vg3_rect view = canvas->view;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, view.w, view.h, DEPTH, SDL_PIXELFORMAT_BGR24);
    if (!surface) {
        return FAIL(NO_MEMORY);
    }
    int result = capture(frame, canvas, SDL_PIXELFORMAT_BGR24, surface->pixels, surface->pitch);
    if (result >= 0 && write_picture(surface, path) < 0) {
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
    if (memcmp(header, "\x89PNG", 4) == 0) {
        return memcmp(header + PNG_MARK_AT, png_mark, PNG_MARK_SIZE) == 0;
    }
    /* The first release wrote no mark. */
    const bool fits =
        number_at(header + WIDTH_AT) == width && number_at(header + HEIGHT_AT) == height &&
        number_at(header + DEPTH_AT) == DEPTH && number_at(header + RESOLUTION_AT) == 0;
    return memcmp(header, "BM", 2) == 0 &&
           (memcmp(header + MARK_AT, mark, sizeof mark) == 0 || fits);
}
