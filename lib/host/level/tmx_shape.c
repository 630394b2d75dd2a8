#include "host/level/tmx_shape.h"

#include "host/level/values.h"

#include <string.h>

struct shape vg3_tmx_rectangle(struct reader *reader, struct box box)
{
    struct vector *corners = SCRATCH(reader, struct vector, 4);
    corners[0] = (struct vector){box.x, box.y};
    corners[1] = (struct vector){box.x + box.w, box.y};
    corners[2] = (struct vector){box.x + box.w, box.y + box.h};
    corners[3] = (struct vector){box.x, box.y + box.h};
    return (struct shape){SHAPE_RECTANGLE, corners, 4};
}

static struct shape read_points(struct reader *reader, const struct node *node)
{
    static const char blanks[] = " \t\r\n";
    const char *next = vg3_node_text(node, "points", "");
    size_t room = 1;
    for (const char *comma = next; (comma = strchr(comma, ',')); comma++) {
        room++;
    }
    struct shape shape = {strcmp(node->name, "polygon") == 0 ? SHAPE_POLYGON : SHAPE_POLYLINE,
                          SCRATCH(reader, struct vector, room), 0};
    for (next += strspn(next, blanks); *next; next += strspn(next, blanks)) {
        const char *start = next;
        struct vector *point = &shape.points[shape.count++];
        if (!vg3_scan_number(&next, &point->x) || *next++ != ',' ||
            !vg3_scan_number(&next, &point->y)) {
            reader->at = node->location;
            REFUSE(reader, "'points' must be pairs such as 0,0 16,8, not '%.20s'", start);
        }
    }
    shape.count += shape.count == 0;
    return shape;
}

void vg3_tmx_place_shape(struct shape *shape, double degrees, struct vector offset)
{
    for (size_t index = 0; index < shape->count; index++) {
        const struct vector turned = vg3_rotate(shape->points[index], degrees);
        shape->points[index] = (struct vector){turned.x + offset.x, turned.y + offset.y};
    }
}

struct shape vg3_tmx_shape(struct reader *reader, const struct object *object)
{
    const char *kind = object->outline ? object->outline->name : "";
    const struct vector size = strcmp(kind, "point") == 0 ? (struct vector){0, 0} : object->size;
    struct shape shape = strncmp(kind, "poly", 4) == 0
                             ? read_points(reader, object->outline)
                             : vg3_tmx_rectangle(reader, (struct box){0, 0, size.x, size.y});
    if (strcmp(kind, "ellipse") == 0) {
        shape.kind = SHAPE_ELLIPSE;
    } else if (strcmp(kind, "capsule") == 0) {
        shape.kind = SHAPE_CAPSULE;
    }
    vg3_tmx_place_shape(&shape, object->degrees, object->position);
    return shape;
}

struct shape vg3_tmx_shape_on_tile(struct reader *reader, const struct object *object,
                                   const struct tile *tile, uint32_t flips, struct box box)
{
    const struct shape shape = vg3_tmx_shape(reader, object);
    for (size_t index = 0; index < shape.count; index++) {
        struct vector share = {shape.points[index].x / tile->source.w,
                               shape.points[index].y / tile->source.h};
        if (flips & FLIP_DIAGONAL) {
            share = (struct vector){share.y, share.x};
        }
        shape.points[index].x = box.x + box.w * (flips & FLIP_X ? 1 - share.x : share.x);
        shape.points[index].y = box.y + box.h * (flips & FLIP_Y ? 1 - share.y : share.y);
    }
    return shape;
}

struct box vg3_tmx_union(struct box first, struct box second)
{
    const double left = fmin(first.x, second.x);
    const double top = fmin(first.y, second.y);
    return (struct box){left, top, fmax(first.x + first.w, second.x + second.w) - left,
                        fmax(first.y + first.h, second.y + second.h) - top};
}

/* Not hypot, whose last bit differs between C libraries. */
static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

/* A capsule is a circle as wide as the shorter side, moved along the longer one. */
static struct box bounds_of_capsule(const struct vector corners[4])
{
    const struct vector top = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    const struct vector left = {corners[3].x - corners[0].x, corners[3].y - corners[0].y};
    const bool is_wide = length_of(top.x, top.y) > length_of(left.x, left.y);
    const struct vector along = is_wide ? top : left;
    const double diameter = is_wide ? length_of(left.x, left.y) : length_of(top.x, top.y);
    const double length = length_of(along.x, along.y);
    const double straight = length > 0 ? 1 - diameter / length : 0;
    const double width = fabs(along.x) * straight + diameter;
    const double height = fabs(along.y) * straight + diameter;
    return (struct box){(corners[0].x + corners[2].x - width) / 2,
                        (corners[0].y + corners[2].y - height) / 2, width, height};
}

struct box vg3_tmx_bounds(struct shape shape)
{
    const struct vector *points = shape.points;
    if (shape.kind == SHAPE_CAPSULE) {
        return bounds_of_capsule(points);
    }
    if (shape.kind == SHAPE_ELLIPSE) { /* its axes are the sides of the four corners */
        const double width = length_of(points[1].x - points[0].x, points[3].x - points[0].x);
        const double height = length_of(points[1].y - points[0].y, points[3].y - points[0].y);
        return (struct box){(points[0].x + points[2].x - width) / 2,
                            (points[0].y + points[2].y - height) / 2, width, height};
    }
    struct box bounds = {points[0].x, points[0].y, 0, 0};
    for (size_t index = 1; index < shape.count; index++) {
        bounds = vg3_tmx_union(bounds, (struct box){points[index].x, points[index].y, 0, 0});
    }
    return bounds;
}

struct vg3_rect vg3_tmx_round(struct reader *reader, struct box box)
{
    return (struct vg3_rect){vg3_read_pixels(reader, box.x), vg3_read_pixels(reader, box.y),
                             vg3_read_pixels(reader, box.w < 1 ? 1 : box.w),
                             vg3_read_pixels(reader, box.h < 1 ? 1 : box.h)};
}

/* A floor has a level bottom, upright sides and one straight top, and a ceiling is one upside down.
 * Points that were drawn without snapping may miss their edge by a little. */
static struct vg3_slope slope_of(struct shape shape, struct box bounds, bool is_ceiling)
{
    static const double SLACK = 0.75;
    const struct vg3_slope none = {0, 0};
    double heights[2] = {0, 0};
    bool grounded[2] = {false, false};
    for (size_t index = 0; index < shape.count; index++) {
        const struct vector point = shape.points[index];
        const int side = point.x - bounds.x > bounds.w / 2;
        const double height = is_ceiling ? point.y - bounds.y : bounds.y + bounds.h - point.y;
        if (fabs(bounds.x + side * bounds.w - point.x) > SLACK || height > MAX_SLOPE) {
            return none;
        }
        heights[side] = fmax(heights[side], height > SLACK ? height : 0);
        grounded[side] |= height <= SLACK;
    }
    const int sign = is_ceiling ? -1 : 1;
    const struct vg3_slope slope = {sign * vg3_round_half_up(heights[0]),
                                    sign * vg3_round_half_up(heights[1])};
    return grounded[0] && grounded[1] && slope.left != slope.right ? slope : none;
}

void vg3_tmx_outline(struct reader *reader, struct blueprint *blueprint, struct shape shape,
                     bool may_slope)
{
    if (shape.kind != SHAPE_POLYGON && shape.kind != SHAPE_POLYLINE) {
        return;
    }
    const struct box bounds = vg3_tmx_bounds(shape);
    const struct vg3_rect rect = vg3_tmx_round(reader, bounds);
    struct vg3_point *points = KEEP(reader, struct vg3_point, shape.count);
    for (size_t index = 0; index < shape.count; index++) {
        points[index].x = vg3_read_pixels(reader, shape.points[index].x) - rect.x;
        points[index].y = vg3_read_pixels(reader, shape.points[index].y) - rect.y;
    }
    blueprint->points = points;
    blueprint->point_count = shape.count;
    if (may_slope && shape.kind == SHAPE_POLYGON) {
        const struct vg3_slope floor = slope_of(shape, bounds, false);
        blueprint->slope = floor.left || floor.right ? floor : slope_of(shape, bounds, true);
    }
}

void vg3_tmx_note_tile_instance(struct tile_map *map, struct box picture, struct box instance)
{
    const struct box both = vg3_tmx_union(picture, instance);
    const double reach = ceil(fmax(both.w - instance.w, both.h - instance.h));
    /* An instance is drawn between two steps, so a little off the place where it is found. */
    map->reach = (int)fmax(map->reach, fmin(reach + 64, VGAG3_MAX_COORDINATE));
    map->has_classed_tiles = true;
}
