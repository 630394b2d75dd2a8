/* wall: a stone wall of any size or slope. It needs no picture and no other type. */
#include <vg3obj-host.h>

enum { ROW_HEIGHT = 8, STONE = 16, SOLID = 1, GREY = 0x5b6494 };

VGAG3_STRUCT(wall, (uint32_t, color));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    const struct vg3_property *color = VG3_property(spawn, "color");
    struct wall *wall = self->ostruct;
    wall->color = color ? (uint32_t)color->number : GREY;
    if (VG3_property_int(spawn, "from_tile", 0)) {
        self->drawlevel = VGAG3_HIDDEN; /* a Tiled map shows its own picture */
    }
    return 0;
}

static void draw_slope(struct vg3_game *game, struct vg3_rect wall, struct vg3_rect seen,
                       struct vg3_slope slope, uint32_t color)
{
    for (int x = seen.x; x < seen.x + seen.w; x++) {
        const int64_t rise = (int64_t)(slope.right - slope.left) * (x - wall.x) / wall.w;
        const int height = slope.left + (int)rise; /* negative under a ceiling */
        const int top = height < 0 ? wall.y : wall.y + wall.h - height;
        VG3_draw_box(game, (struct vg3_rect){x, top, 1, height < 0 ? -height : height}, color);
        VG3_draw_box(game, (struct vg3_rect){x, top, 1, height > 1 ? 2 : 0}, 0x60ffffff);
    }
}

/* The joints follow the world's grid, so that walls side by side look like one. */
static void draw_joints(struct vg3_game *game, struct vg3_rect seen)
{
    const int right = seen.x + seen.w, bottom = seen.y + seen.h;
    for (int y = seen.y + (-seen.y & (ROW_HEIGHT - 1)); y < bottom; y += ROW_HEIGHT) {
        const int height = bottom - y < ROW_HEIGHT ? bottom - y : ROW_HEIGHT;
        VG3_draw_box(game, (struct vg3_rect){seen.x, y, seen.w, 1}, 0x401a1030);
        VG3_draw_box(game, (struct vg3_rect){seen.x, y + 1, seen.w, height > 1}, 0x14ffffff);
        for (int x = seen.x + ((y + 4 - seen.x) & (STONE - 1)); x < right; x += STONE) {
            VG3_draw_box(game, (struct vg3_rect){x, y, 1, height}, 0x401a1030);
        }
    }
}

/* Shades the edge of a wall, unless another wall goes on `dx`, `dy` from there. */
static void draw_edge(struct vg3_game *game, struct vg3_rect edge, int dx, int dy, uint32_t color)
{
    const struct vg3_rect beyond = {edge.x + dx * edge.w, edge.y + dy * edge.h, edge.w, edge.h};
    if (VG3_query_rect(game->qdtr, beyond, &(struct vg3_filter){.oid = "wall"}, NULL, 0) == 0) {
        VG3_draw_box(game, edge, color);
    }
}

/* Clips a span to the view plus one stone on each side, as a wall may be far bigger. */
static void clip(int *start, int *length, int view_start, int view_length)
{
    const int end = *start + *length, view_end = view_start + view_length + STONE;
    *start = *start > view_start - STONE ? *start : view_start - STONE;
    *length = (end < view_end ? end : view_end) - *start;
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct wall *wall = self->ostruct;
    const uint32_t color = wall->color ? wall->color : GREY; /* a cell of a grid has no state */
    const struct vg3_slope slope = VG3_slope_of(self);
    const struct vg3_rect r = VG3_rect_of(self), view = VG3_view(game);
    struct vg3_rect seen = r;
    clip(&seen.x, &seen.w, view.x, view.w);
    clip(&seen.y, &seen.h, view.y, view.h);
    if (slope.left || slope.right) {
        draw_slope(game, r, seen, slope, color);
        return;
    }
    VG3_draw_box(game, seen, color);
    draw_joints(game, seen);
    if (r.w > 3 && r.h > 3) {
        draw_edge(game, (struct vg3_rect){r.x, r.y, 1, r.h}, -1, 0, 0x38ffffff);
        draw_edge(game, (struct vg3_rect){r.x + r.w - 1, r.y, 1, r.h}, 1, 0, 0x901a1030);
        draw_edge(game, (struct vg3_rect){r.x, r.y, r.w, 2}, 0, -1, 0x60ffffff);
        draw_edge(game, (struct vg3_rect){r.x, r.y + r.h - 3, r.w, 3}, 0, 1, 0x901a1030);
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    "wall",
    VGAG3_STATE(struct wall),
    .f_init = init,
    .f_draw = draw,
    .categories = SOLID,
    .width = 16,
    .height = 16,
}};

VGAG3_PLUGIN(wall, VGAG3_TYPES(types), .family = "sunnyboy")
