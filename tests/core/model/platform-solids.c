/* Shapes column by column, and what is solid to what. */
#include "platform.h"

#include <stdlib.h>

static int column_height(const struct piece *piece, int column)
{
    const int left = abs(piece->slope.left);
    const int right = abs(piece->slope.right);
    const int width = piece->rect.w;
    const int from_the_low_end = right >= left ? column + 1 : width - column;
    return (int)smaller(left, right) + (abs(right - left) * from_the_low_end + width - 1) / width;
}

struct vg3_rect part_of(const struct piece *piece, struct vg3_rect rect)
{
    struct vg3_rect part = piece->rect;
    if (piece->slope.left || piece->slope.right) {
        part.h = 0;
        for (int x = rect.x; x < rect.x + rect.w; x++) {
            const int height =
                x >= part.x && x < part.x + part.w ? column_height(piece, x - part.x) : 0;
            part.h = height > part.h ? height : part.h;
        }
        part.y += is_floor(piece) ? piece->rect.h - part.h : 0;
    }
    return part;
}

bool is_inside(const struct piece *piece, struct vg3_rect rect)
{
    return overlap(piece->rect, rect) && overlap(part_of(piece, rect), rect);
}

int way_out_of(const struct piece *piece, struct vg3_rect rect)
{
    return nearest_side(rect, part_of(piece, rect));
}

bool is_contact(const struct piece *piece, struct vg3_rect rect, int side)
{
    return is_inside(piece, stepped(rect, side, 1)) &&
           (!is_inside(piece, rect) || way_out_of(piece, rect) == side);
}

bool has_pair(const struct level *level, int one, int other)
{
    const enum kind kinds[] = {level->pieces[one].kind, level->pieces[other].kind};
    return one != other && (response_of(level, kinds[0], kinds[1]) >= 0 ||
                            response_of(level, kinds[1], kinds[0]) >= 0);
}

static bool goes_into_surface(const struct piece *ramp, struct vg3_rect rect, int side)
{
    const int rise = ramp->slope.right - ramp->slope.left;
    const int feet = rect.y + rect.h;
    const int low_end =
        ramp->rect.y + ramp->rect.h - (int)smaller(ramp->slope.left, ramp->slope.right);
    return is_floor(ramp) && is_sideways(side) && rise * sign_of(side) > 0 &&
           (feet <= low_end || feet - part_of(ramp, stepped(rect, side, 1)).y <= STEEPEST);
}

bool is_solid_to(const struct level *level, int piece, struct vg3_rect rect, int side, int other)
{
    const struct piece *struck = &level->pieces[other];
    if (!is_contact(struck, rect, side) || !has_pair(level, piece, other) || struck->kind == COIN) {
        return false;
    }
    if (struck->kind == LEDGE) {
        return !is_inside(struck, rect) &&
               (side == GO_DOWN || goes_into_surface(struck, rect, side));
    }
    return level->pieces[piece].kind != LEDGE || (!is_inside(struck, rect) && side == GO_UP);
}

static int64_t width_of(const struct piece *piece, struct vg3_rect rect, int side)
{
    const struct vg3_rect next = stepped(rect, side, 1);
    const struct vg3_rect part = part_of(piece, next);
    return is_sideways(side) ? common_length(part.y, part.h, next.y, next.h)
                             : common_length(part.x, part.w, next.x, next.w);
}

bool comes_before(const struct level *level, struct vg3_rect rect, int side, int one, int other)
{
    if (other == NONE) {
        return true;
    }
    const int64_t lead =
        width_of(&level->pieces[one], rect, side) - width_of(&level->pieces[other], rect, side);
    return lead ? lead > 0 : one < other;
}
