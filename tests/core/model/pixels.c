#include "pixels.h"

#include <stdlib.h>

struct pixels pixels_of(const struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    const struct vg3_slope slope = VG3_slope_of(objp);
    return (struct pixels){rect, slope,
                           !slope.left && !slope.right &&
                               VG3_ofunc_get_objfunc(VG3_world_of(objp), objp->oid)->round};
}

bool is_whole(struct pixels pixels)
{
    return !pixels.slope.left && !pixels.slope.right && !pixels.is_round;
}

static bool is_in_ellipse(int64_t width, int64_t height, int column, int row)
{
    const int64_t x = 2 * (int64_t)column + 1 - width;
    const int64_t y = 2 * (int64_t)row + 1 - height;
    return llabs(x) <= 1 ||
           x * x * height * height + y * y * width * width < width * width * height * height;
}

static bool is_under_slope(struct pixels pixels, int column, int row)
{
    const int left = abs(pixels.slope.left);
    const int right = abs(pixels.slope.right);
    const int64_t width = pixels.rect.w;
    const int64_t from_low_end = left <= right ? column + 1 : width - column;
    const int64_t height =
        smaller(left, right) + (abs(right - left) * from_low_end + width - 1) / width;
    const bool is_ceiling = pixels.slope.left < 0 || pixels.slope.right < 0;
    return (is_ceiling ? row : pixels.rect.h - 1 - row) < height;
}

bool has_pixel(struct pixels pixels, int x, int y)
{
    if (!overlap(pixels.rect, RECT(x, y, 1, 1))) {
        return false;
    }
    const int column = x - pixels.rect.x;
    const int row = y - pixels.rect.y;
    return pixels.is_round ? is_in_ellipse(pixels.rect.w, pixels.rect.h, column, row)
                           : is_whole(pixels) || is_under_slope(pixels, column, row);
}

bool share_a_pixel(struct pixels one, struct pixels other)
{
    const int left = (int)-smaller(-one.rect.x, -other.rect.x);
    const int top = (int)-smaller(-one.rect.y, -other.rect.y);
    const int right = (int)smaller(one.rect.x + one.rect.w, other.rect.x + other.rect.w);
    const int bottom = (int)smaller(one.rect.y + one.rect.h, other.rect.y + other.rect.h);
    for (int y = top; y < bottom && left < right; y++) {
        for (int x = left; x < right; x++) {
            if (has_pixel(one, x, y) && has_pixel(other, x, y)) {
                return true;
            }
        }
    }
    return false;
}
