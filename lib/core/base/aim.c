/* Velocities from angles and targets, in integers so that they are the same everywhere. */
#include <stdlib.h>

#include "core/base/box.h"
#include "core/base/error.h"
#include "core/base/maths.h"

enum { ONE = 1 << 30 };

/* `speed * part / whole`, rounded to the nearest so that opposite aims are exactly opposite. */
static int32_t scaled(int speed, int64_t part, int64_t whole)
{
    const int64_t product = speed * part;
    return (int32_t)((product + (product < 0 ? -whole : whole) / 2) / whole);
}

static int set_velocity(struct vg3_motion *motion, int speed, int64_t x, int64_t y, int64_t length)
{
    if (!motion) {
        return FAIL(IS_NULL("motion"));
    }
    if (llabs(speed) > VGAG3_MAX_VELOCITY) {
        return FAIL(EINVAL, "speed is %d; keep its size within %d", speed, VGAG3_MAX_VELOCITY);
    }
    motion->vx = scaled(speed, x, length);
    motion->vy = scaled(speed, y, length);
    return 0;
}

int VG3_aim(struct vg3_motion *motion, int degrees, int speed)
{
    const int angle = degrees % 360 * VGAG3_DEGREE;
    return set_velocity(motion, speed, VG3_cos(angle, ONE), VG3_sin(angle, ONE), ONE);
}

int VG3_aim_at(struct vg3_motion *motion, struct vg3_rect from, struct vg3_rect target, int speed)
{
    int64_t x = 2 * ((int64_t)target.x - from.x) + target.w - from.w;
    int64_t y = 2 * ((int64_t)target.y - from.y) + target.h - from.h;
    if (x == 0 && y == 0) {
        return set_velocity(motion, speed, 0, 0, ONE);
    }
    /* Scaled to 31 bits, the length is exact enough and its square still fits. */
    const int bits = 64 - __builtin_clzll((uint64_t)(llabs(x) | llabs(y)));
    const int64_t scale = INT64_C(1) << abs(bits - 31);
    x = bits > 31 ? x / scale : x * scale;
    y = bits > 31 ? y / scale : y * scale;
    return set_velocity(motion, speed, x, y, vg3_square_root(x * x + y * y));
}
