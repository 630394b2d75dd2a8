#include "crowd.h"

#include "core/base/mix.h"

#include <stdlib.h>

static int64_t larger(int64_t one, int64_t other)
{
    return -smaller(-one, -other);
}

static int64_t within(int64_t value, int64_t most)
{
    return larger(-most, smaller(value, most));
}

static struct vg3_rect room_of(struct vg3_rect rect)
{
    const int x = (rect.w + 4) / 6, y = (rect.h + 4) / 6;
    return RECT(rect.x - x, rect.y - y, rect.w + 2 * x, rect.h + 2 * y);
}

void model_add_overlap(struct model_overlaps *overlaps, struct vg3_rect own, struct vg3_rect other,
                       bool is_firm)
{
    own = is_firm ? own : room_of(own);
    other = is_firm ? other : room_of(other);
    if (!overlap(own, other)) {
        return;
    }
    const int64_t w = common_length(own.x, own.w, other.x, other.w);
    const int64_t h = common_length(own.y, own.h, other.y, other.h);
    const int64_t beside = h > w ? w * h - (w * w + 1) / 2 : h * h / 2;
    const int64_t parts[] = {beside, w * h - beside}, area = (int64_t)own.w * own.h;
    const int64_t offsets[] = {2 * ((int64_t)other.x - own.x) + other.w - own.w,
                               2 * ((int64_t)other.y - own.y) + other.h - own.h};
    for (int axis = 0; axis < 2; axis++) {
        if (offsets[axis]) {
            overlaps->sides[axis][offsets[axis] > 0] +=
                is_firm ? parts[axis] * 3 * area / smaller(area, (int64_t)other.w * other.h)
                        : parts[axis];
        }
    }
    overlaps->has_same_centre |= !offsets[0] && !offsets[1];
}

struct model_cover model_cover(const struct model_overlaps *overlaps, struct vg3_rect own)
{
    const int64_t(*sides)[2] = overlaps->sides;
    const int64_t area = (int64_t)room_of(own).w * room_of(own).h;
    const int64_t unit = INT64_C(1) << (area <= 4096 ? 16 : 32);
    const bool is_buried = overlaps->has_same_centre ||
                           sides[0][0] + sides[0][1] + sides[1][0] + sides[1][1] >= 6 * area;
    struct model_cover cover;
    for (int at = 0; at < 4; at++) {
        cover.shares[at / 2][at % 2] =
            is_buried ? MODEL_BURIED : (int)(sides[at / 2][at % 2] * (128 * unit / area) / unit);
    }
    return cover;
}

struct pace {
    int64_t x, y;
};

/* So many 1/128 of a number, rounded down. */
static int64_t part_of(int64_t number, int64_t share)
{
    const int64_t product = number * share;
    return product >= 0 ? product / 128 : -((127 - product) / 128);
}

/* All of it up to a cover of `free`, and none from 48 on. */
static int64_t kept_share(int64_t cover, int64_t free)
{
    return cover <= free ? 128 : cover >= 48 ? 0 : (48 - cover) * 128 / (48 - free);
}

/* How many quarters of the faster speed a speed is. */
static int64_t quarters(int64_t speed, int64_t fastest)
{
    int64_t count = 0;
    while (count < 4 && speed > (2 * count + 1) * (fastest / 8)) {
        count++;
    }
    return count;
}

static int64_t turn_of(const struct model_cover *cover, struct pace wanted, struct pace weights)
{
    const int(*shares)[2] = cover->shares;
    const int64_t by_x = (shares[0][1] - shares[0][0]) * (wanted.y < 0 ? -weights.y : weights.y);
    const int64_t by_y = (shares[1][0] - shares[1][1]) * (wanted.x < 0 ? -weights.x : weights.x);
    const bool is_along_x = llabs(wanted.x) >= llabs(wanted.y);
    if (shares[is_along_x][0] <= 14 && shares[is_along_x][1] <= 14) {
        return (weights.x >= 3 ? by_y : 0) + (weights.y >= 3 ? by_x : 0) < 0 ? -128 : 128;
    }
    return within(4 * (by_x + by_y - within(by_x + by_y, 40)), 128);
}

static struct pace avoiding(const struct model_cover *cover, struct pace wanted, uint64_t clock)
{
    const int(*shares)[2] = cover->shares;
    const int64_t x = wanted.x, y = wanted.y;
    if (clock % 256 < 24 && shares[0][x > 0] + shares[1][y > 0] > 16) {
        const int most = clock % 256 < 2 ? 32 : 4;
        const struct pace flank = clock / 256 % 2 ? (struct pace){-y, x} : (struct pace){y, -x};
        if ((2 * llabs(flank.x) > llabs(flank.y) && shares[0][flank.x > 0] <= most) ||
            (2 * llabs(flank.y) > llabs(flank.x) && shares[1][flank.y > 0] <= most)) {
            return flank;
        }
    }
    const struct pace weights = llabs(x) >= llabs(y)
                                    ? (struct pace){4, quarters(llabs(y), llabs(x))}
                                    : (struct pace){quarters(llabs(x), llabs(y)), 4};
    const struct pace kept = {kept_share(shares[0][x > 0], 8), kept_share(shares[1][y > 0], 8)};
    const int64_t lost =
        smaller(((128 - kept.x) * weights.x + (128 - kept.y) * weights.y) / 4, 128);
    const int64_t turn = part_of(turn_of(cover, wanted, weights), lost);
    const struct pace aside = {part_of(-y, turn), part_of(x, turn)};
    const struct pace result = {
        part_of(x, kept.x) + part_of(aside.x, kept_share(shares[0][aside.x > 0], 32)),
        part_of(y, kept.y) + part_of(aside.y, kept_share(shares[1][aside.y > 0], 32))};
    return llabs(result.x) + llabs(result.y) < (llabs(x) + llabs(y)) / 2 ? (struct pace){0}
                                                                         : result;
}

/* In 1/64 of the fastest push. */
static int64_t push_on(const struct model_cover *cover, int axis, int64_t side, bool rests)
{
    const int(*shares)[2] = cover->shares;
    const int total = shares[0][0] + shares[0][1] + shares[1][0] + shares[1][1];
    const int difference = shares[axis][0] - shares[axis][1];
    if (!rests && total <= 224) {
        return larger(shares[axis][0], 96) - larger(shares[axis][1], 96);
    }
    return difference -
           within(difference, rests && total > 96 ? 128 / side + 1 : larger(8, 128 / side * 2));
}

static struct pace steered(const struct model_cover *cover, struct vg3_rect rect,
                           struct pace wanted, uint64_t id, uint64_t step)
{
    const int64_t side = smaller(room_of(rect).w, room_of(rect).h);
    const int64_t fastest = larger(side, 6) * 200;
    if (cover->shares[0][0] == MODEL_BURIED) {
        const uint64_t bits = mix(id ^ step / 16 << 32);
        return (struct pace){((int64_t)(bits % 256) * 2 - 255) * fastest / 255,
                             ((int64_t)(bits / 256 % 256) * 2 - 255) * fastest / 255};
    }
    const int64_t speed = larger(llabs(wanted.x), llabs(wanted.y));
    const int64_t unit = speed > 8191 ? speed / 8191 + 1 : 1;
    const struct pace coarse = {wanted.x / unit, wanted.y / unit};
    const struct pace result = avoiding(cover, coarse, step + id * 157);
    return (struct pace){(result.x == coarse.x ? wanted.x : result.x * unit) +
                             within(push_on(cover, 0, side, !speed) * fastest / 64, fastest),
                         (result.y == coarse.y ? wanted.y : result.y * unit) +
                             within(push_on(cover, 1, side, !speed) * fastest / 64, fastest)};
}

/* The game's own velocity, unless the move has turned or changed the crowd's. */
static int32_t afterwards(int32_t now, int64_t actual, int32_t wanted)
{
    return now == actual ? wanted : now != -actual ? now : now < 0 ? -abs(wanted) : abs(wanted);
}

int model_crowd_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion,
                     struct model_cover cover)
{
    if (!cover.shares[0][0] && !cover.shares[0][1] && !cover.shares[1][0] && !cover.shares[1][1]) {
        return VG3_move(vgame, objp, motion);
    }
    const struct vg3_motion own = *motion;
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct pace pace = steered(&cover, rect, (struct pace){own.vx, own.vy}, objp->instanceid,
                                     VG3_step_count(VG3_world_of(objp)));
    motion->vx = (int32_t)pace.x;
    motion->vy = (int32_t)pace.y;
    motion->nudge = (int32_t)larger(own.nudge, smaller(larger(rect.w, rect.h), 64));
    const int result = VG3_move(vgame, objp, motion);
    motion->vx = afterwards(motion->vx, pace.x, own.vx);
    motion->vy = afterwards(motion->vy, pace.y, own.vy);
    motion->nudge = own.nudge;
    return result;
}
