#include "host/draw/draw_list.h"

#include "common/draw_order.h"
#include "host/base/allocate.h"

struct draw_list {
    struct vg3_game *game;
    struct canvas *canvas;
    const struct interpolation *interpolation;
    int overhang;

    struct hit_list in_view;
    ARRAY(unsigned int) ids; /* of the instances of one type */
    ARRAY(uint64_t) keys;    /* from draw_key; sorting needs room for twice as many */
    const uint64_t *sorted;  /* inside `keys` */
    size_t drawn;            /* so far in this frame */
};

struct draw_list *vg3_draw_list_new(struct vg3_game *game, struct canvas *canvas,
                                    const struct interpolation *interpolation, int overhang)
{
    struct draw_list *list = allocate_zeroed(sizeof *list);
    if (list) {
        *list = (struct draw_list){
            .game = game, .canvas = canvas, .interpolation = interpolation, .overhang = overhang};
    }
    return list;
}

void vg3_draw_list_free(struct draw_list *list)
{
    if (list) {
        free(list->in_view.items);
        free(list->ids.items);
        free(list->keys.items);
        free(list);
    }
}

static bool check_memory(const struct draw_list *list, bool allocated)
{
    if (!allocated) {
        vg3_canvas_note_error(list->canvas, ENOMEM,
                              "out of memory; there is too much in view to draw");
    }
    return allocated;
}

/* The instances of such a type are always drawn, and in screen coordinates. */
static bool is_screen_type(const struct vg3_ofunc_objfunc *type)
{
    return type->drawlevel <= VGAG3_DRAW_BACKDROP || type->drawlevel >= VGAG3_DRAW_HUD;
}

static uint64_t key_of(const struct vg3_ofunc_object *objp, int default_level)
{
    return draw_key(objp->drawlevel ? objp->drawlevel : default_level, objp->instanceid);
}

static void add(struct draw_list *list, unsigned int id, int default_level)
{
    struct vg3_cell cell;
    if (VG3_cell_of(list->game->ofstruct, id, &cell) && cell.holder->drawlevel == VGAG3_HIDDEN) {
        return;
    }
    const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(list->game->ofstruct, id);
    if (objp && objp->drawlevel != VGAG3_HIDDEN &&
        check_memory(list, ARRAY_RESERVE(list->keys, 2 * (list->keys.count + 1)))) {
        ARRAY_PUSH(list->keys, key_of(objp, default_level));
    }
}

static bool lacks_rect(struct vg3_ofunc *world, unsigned int id)
{
    return VG3_rect_of(VG3_ofunc_objlist_find_id(world, id)).w == 0;
}

/* Adds a type's instances that are drawn wherever the view is. Only the oldest is asked whether the
 * type has any without a rectangle, or each frame would go through all the walls of a world. */
static void add_always_drawn(struct draw_list *list, const struct vg3_ofunc_objfunc *type)
{
    struct vg3_ofunc *world = list->game->ofstruct;
    const struct vg3_filter filter = {.oid = type->oid};
    const bool on_screen = is_screen_type(type);
    unsigned int oldest = 0;
    const int count = VG3_query_all(world, &filter, &oldest, 1);
    if (count <= 0 || !(on_screen || lacks_rect(world, oldest)) ||
        !check_memory(list, ARRAY_RESERVE(list->ids, (size_t)count))) {
        return;
    }
    VG3_query_all(world, &filter, list->ids.items, count);
    for (int i = 0; i < count; i++) {
        if (on_screen || lacks_rect(world, list->ids.items[i])) {
            add(list, list->ids.items[i], on_screen ? type->drawlevel : 0);
        }
    }
}

void vg3_draw_list_fill(struct draw_list *list)
{
    list->keys.count = list->drawn = 0;
    const int margin =
        list->overhang + (vg3_interpolation_behind(list->interpolation) ? LONGEST_SMOOTH_MOVE : 0);
    check_memory(list, vg3_find_near_view(&list->in_view, list->game->qdtr,
                                          vg3_canvas_view(list->canvas), margin));
    for (size_t i = 0; i < list->in_view.count; i++) {
        add(list, list->in_view.items[i].id, 0);
    }
    const struct vg3_ofunc_objfunc *type = NULL;
    for (int i = 0; (type = VG3_type_at(list->game->ofstruct, i)) != NULL; i++) {
        if (type->f_draw) {
            add_always_drawn(list, type);
        }
    }
    if (list->keys.count > 0) {
        list->sorted = sort_draw_keys(list->keys.items, list->keys.count);
    }
}

/* Draws an instance whose type has no `f_draw`, in a colour that the type's name picks. */
static void draw_placeholder(const struct draw_list *list, const struct vg3_ofunc_object *objp)
{
    struct vg3_game *game = list->game;
    static const uint32_t colors[] = {0xe8705a, 0xf0b84c, 0x8cc860, 0x50c0b0,
                                      0x5c9ce8, 0xa080e0, 0xe078b0, 0xa0a8b8};
    const uint32_t color = colors[SDL_crc32(0, objp->oid, SDL_strlen(objp->oid)) % 8];
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_slope slope = VG3_slope_of(objp);
    if (slope.left == 0 && slope.right == 0 &&
        VG3_ofunc_get_objfunc(game->ofstruct, objp->oid)->round) {
        VG3_draw_disc(game, rect, color);
        return;
    }
    if (slope.left == 0 && slope.right == 0) {
        VG3_draw_box(game, rect, VG3_fade(color, 1, 2));
        VG3_draw_outline(game, rect, color);
        return;
    }
    const struct vg3_rect view = vg3_canvas_view(list->canvas);
    const int end = SDL_min(rect.x + rect.w, view.x + view.w + LONGEST_SMOOTH_MOVE);
    for (int x = SDL_max(rect.x, view.x - LONGEST_SMOOTH_MOVE); x < end; x++) {
        const int64_t rise = (int64_t)(slope.right - slope.left) * (2 * (int64_t)(x - rect.x) + 1);
        const int height = slope.left + (int)(rise / (2 * (int64_t)rect.w));
        const int top = height < 0 ? rect.y : rect.y + rect.h - height;
        VG3_draw_box(game, (struct vg3_rect){x, top, 1, SDL_abs(height)}, color);
    }
}

/* Returns false if the id is not that of a cell with a picture. */
static bool draw_from_sheet(struct vg3_game *game, uint32_t id)
{
    struct vg3_cell cell;
    const struct vg3_grid *grid =
        VG3_cell_of(game->ofstruct, id, &cell) ? VG3_grid_of(cell.holder) : NULL;
    if (!grid || !grid->kinds[cell.kind].picture) {
        return false;
    }
    struct vg3_rect rect = grid->first_cell;
    rect.x += cell.column * rect.w;
    rect.y += cell.row * rect.h;
    VG3_draw_sprite(game, rect,
                    &(struct vg3_sprite){.picture = grid->kinds[cell.kind].picture,
                                         .width = rect.w,
                                         .height = rect.h,
                                         .frame = grid->kinds[cell.kind].frame});
    return true;
}

/* An instance of a screen type is listed for its type. If it has a rectangle, the tree may have
 * listed it once more: at the default level, or right beside the other entry. */
static bool is_extra_entry(const struct draw_list *list, const struct vg3_ofunc_object *objp,
                           const struct vg3_ofunc_objfunc *type)
{
    const uint64_t key = list->sorted[list->drawn];
    return !type->f_draw || key != key_of(objp, type->drawlevel) ||
           (list->drawn > 0 && key == list->sorted[list->drawn - 1]);
}

void vg3_draw_list_draw_through(struct draw_list *list, int last_level)
{
    struct vg3_game *game = list->game;
    const uint64_t last_key = draw_key(last_level, UINT32_MAX);
    for (; list->drawn < list->keys.count && list->sorted[list->drawn] <= last_key; list->drawn++) {
        const uint32_t id = (uint32_t)list->sorted[list->drawn];
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->ofstruct, id);
        const struct vg3_ofunc_objfunc *type =
            objp ? VG3_ofunc_get_objfunc(game->ofstruct, objp->oid) : NULL;
        if (!type || (is_screen_type(type) && is_extra_entry(list, objp, type))) {
            continue;
        }
        vg3_canvas_set_coordinates(list->canvas, is_screen_type(type),
                                   vg3_interpolation_lag(list->interpolation, objp));
        if (draw_from_sheet(game, id)) {
            continue;
        }
        if (type->f_draw) {
            type->f_draw(game, objp);
        } else {
            draw_placeholder(list, objp);
        }
    }
}

size_t vg3_draw_list_count(const struct draw_list *list)
{
    return list->keys.count;
}

const struct hit_list *vg3_draw_list_in_view(const struct draw_list *list)
{
    return &list->in_view;
}
