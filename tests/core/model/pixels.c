#include "pixels.h"

#include <stdlib.h>

struct pixels pixels_of(const struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    return (struct pixels){rect, VG3_slope_of(objp)};
}

bool is_whole(struct pixels pixels)
{
    return !pixels.slope.left && !pixels.slope.right;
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
    return overlap(pixels.rect, RECT(x, y, 1, 1)) &&
           (is_whole(pixels) || is_under_slope(pixels, x - pixels.rect.x, y - pixels.rect.y));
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
