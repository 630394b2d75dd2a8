/* Drawing a frame into memory or a file, with a window or without. */
#include "files.h"
#include "host.h"

#include <stdlib.h>

enum { BMP_HEADER_ROOM = 256 };

/* A game without a window draws in software, which needs no SDL_Init. */
static int need_renderer(struct vg3_host *host)
{
    struct frame *frame = &host->frame;
    if (frame->renderer) {
        return 0;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, host->config.width, host->config.height, 32, SDL_PIXELFORMAT_RGB888);
    frame->renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (!frame->renderer) {
        SDL_FreeSurface(surface);
        return FAIL(ENOMEM, "cannot draw: %s", SDL_GetError());
    }
    frame->surface = surface;
    return 0;
}

/* Gives 0, or 1 if a part of the frame is missing, or -1 if all of it is. */
static int capture(struct vg3_game *game, Uint32 format, void *pixels, int pitch)
{
    if (need_renderer(game->host) < 0) {
        return -1;
    }
    SDL_Renderer *renderer = game->host->frame.renderer;
    vg3_frame_begin(game, 0);
    const int spoiled = vg3_frame_end(game) < 0;
    if ((pixels ? SDL_RenderReadPixels(renderer, NULL, format, pixels, pitch)
                : SDL_RenderFlush(renderer)) < 0) {
        return FAIL(EIO, "cannot read the frame: %s", SDL_GetError());
    }
    return spoiled;
}

int VG3_game_draw(struct vg3_game *game, uint32_t *pixels)
{
    if (vg3_game_check_idle(game) < 0) {
        return -1;
    }
    const int pitch = game->host->config.width * (int)sizeof *pixels;
    return capture(game, SDL_PIXELFORMAT_ARGB8888, pixels, pitch) == 0 ? 0 : -1;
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

int vg3_game_screenshot(struct vg3_game *game, const char *path)
{
    const struct vg3_config *config = &game->host->config;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, config->width, config->height, 24, SDL_PIXELFORMAT_BGR24);
    if (!surface) {
        return FAIL(NO_MEMORY);
    }
    int result = capture(game, SDL_PIXELFORMAT_BGR24, surface->pixels, surface->pitch);
    if (result >= 0 && write_bmp(surface, path) < 0) {
        result = -1;
    }
    SDL_FreeSurface(surface);
    return result;
}

int VG3_game_screenshot(struct vg3_game *game, const char *path)
{
    if (!path) {
        return FAIL(IS_NULL("path"));
    }
    return vg3_game_check_idle(game) == 0 && vg3_game_screenshot(game, path) == 0 ? 0 : -1;
}
