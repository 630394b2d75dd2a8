#include "host/draw/color.h"

#include <SDL.h>
#include <vg3obj-host.h>

uint32_t VG3_fade(uint32_t color, int part, int whole)
{
    const int64_t full = with_alpha(color) >> 24;
    const int64_t alpha = whole > 0 ? full * part / whole : full;
    /* Never 0, which would count as opaque. */
    return (uint32_t)SDL_clamp(alpha, 1, full) << 24 | (color & 0xffffffU);
}
