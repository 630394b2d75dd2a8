/* Colours are 0xAARRGGBB, and an alpha of 0 counts as opaque. */
#ifndef VG3_HOST_COLOR_H
#define VG3_HOST_COLOR_H

#include <stdint.h>

#define WHITE 0xffffffffU

/* Returns a colour with its real alpha. */
static inline uint32_t with_alpha(uint32_t color)
{
    return color >> 24 ? color : color | 0xff000000U;
}

#endif
