/* Velocities from angles and targets, in integers so that they are the same everywhere. */
#include <stdlib.h>

#include "core/base/box.h"
#include "core/base/error.h"
#include "core/base/maths.h"

#define ONE (INT64_C(1) << 30)

/* The sines of 0 to 90 degrees, times ONE. */
static const int32_t sines[] = {
    0,          18739379,   37473049,   56195305,   74900443,   93582766,   112236583,  130856211,
    149435979,  167970228,  186453311,  204879599,  223243478,  241539355,  259761657,  277904834,
    295963357,  313931728,  331804471,  349576144,  367241333,  384794656,  402230767,  419544355,
    436730145,  453782903,  470697435,  487468587,  504091252,  520560366,  536870912,  553017922,
    568996477,  584801711,  600428808,  615873009,  631129609,  646193961,  661061475,  675727625,
    690187940,  704438018,  718473518,  732290163,  745883746,  759250125,  772385229,  785285058,
    797945680,  810363241,  822533958,  834454122,  846120104,  857528349,  868675383,  879557810,
    890172315,  900515665,  910584710,  920376381,  929887697,  939115760,  948057759,  956710970,
    965072759,  973140576,  980911966,  988384560,  995556083,  1002424350, 1008987269, 1015242840,
    1021189159, 1026824413, 1032146887, 1037154959, 1041847103, 1046221891, 1050277989, 1054014162,
    1057429273, 1060522280, 1063292242, 1065738315, 1067859754, 1069655912, 1071126243, 1072270298,
    1073087729, 1073578288, 1073741824};

static int64_t sine(int degrees)
{
    const int half_turn = degrees % 180;
    const int32_t size = sines[MIN(half_turn, 180 - half_turn)];
    return degrees % 360 < 180 ? size : -size;
}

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
    const int angle = degrees % 360 + 360;
    return set_velocity(motion, speed, sine(angle + 90), sine(angle), ONE);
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
