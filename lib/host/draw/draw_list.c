#include "host/draw/draw_list.h"

#include "common/draw_order.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/animation.h"
#include "host/draw/interpolation.h"
#include "host/draw/sprite.h"

/* How a type is drawn in this frame. It is found anew for each, so it follows a reload. */
struct look {
    const struct vg3_ofunc_objfunc *type;
    bool on_screen;
    bool is_ready;       /* `sprite` is the type's; it is prepared for the first instance in view */
    bool is_only_sprite; /* it is ready, and there is no `f_draw` */
    int animation;       /* the component of VG3_animate if its instances may have it, else -1 */
    struct ready_sprite sprite;
};

struct draw_list {
    struct vg3_game *game;
    ARRAY(struct look) looks;        /* as for VG3_type_at */
    ARRAY(struct lag) lags;          /* of each one in view */
    ARRAY(struct fine_point) shifts; /* in place of those, with fractions */
    /* From draw_key, with the position among those in view as the age. Sorting needs room for twice
     * as many. */
    ARRAY(uint64_t) keys;
    const uint64_t *sorted; /* inside `keys` */
    size_t drawn;           /* so far in this frame */
};

struct draw_list *vg3_draw_list_new(struct vg3_game *game)
{
    struct draw_list *list = allocate_zeroed(sizeof *list);
    if (list) {
        list->game = game;
    }
    return list;
}

void vg3_draw_list_free(struct draw_list *list)
{
    if (list) {
        free(list->looks.items);
        free(list->lags.items);
        free(list->shifts.items);
        free(list->keys.items);
        free(list);
    }
}

static bool check_memory(const struct draw_list *list, bool allocated)
{
    if (!allocated) {
        vg3_canvas_note_error(list->game->host->canvas, ENOMEM,
                              "out of memory; there is too much in view to draw");
    }
    return allocated;
}

static bool has_sprite(const struct vg3_ofunc_objfunc *type)
{
    return type->sprite && type->sprite->picture;
}

/* Returns how far the types' sprites reach outside their rectangles, or -1 without memory. */
static int find_looks(struct draw_list *list)
{
    struct vg3_ofunc *world = list->game->ofstruct;
    int reach = 0;
    list->looks.count = 0;
    for (const struct vg3_ofunc_objfunc *type;
         (type = VG3_type_at(world, (int)list->looks.count));) {
        if (!check_memory(list, ARRAY_ROOM(list->looks))) {
            return -1;
        }
        struct look *look = &list->looks.items[list->looks.count++];
        look->type = type;
        look->on_screen = is_screen_level(type->drawlevel);
        look->is_ready = look->is_only_sprite = false;
        look->animation = has_sprite(type) ? vg3_animation_component(world, type) : -1;
        if (has_sprite(type) && !look->on_screen &&
            VG3_query_all(world, &(struct vg3_filter){.oid = type->oid}, NULL, 0) > 0) {
            const int own = vg3_sprite_reach(list->game, type);
            reach = MAX(reach, own);
        }
    }
    return reach;
}

/* Returns false without memory. */
static bool find_shifts(struct draw_list *list, const struct seen_list *in_view)
{
    const struct interpolation *interpolation = list->game->host->interpolation;
    if (vg3_interpolation_has_fractions(interpolation)) {
        if (!ARRAY_RESERVE(list->shifts, in_view->count)) {
            return false;
        }
        vg3_interpolation_find_shifts(interpolation, list->shifts.items);
    } else {
        if (!ARRAY_RESERVE(list->lags, in_view->count)) {
            return false;
        }
        vg3_interpolation_find_lags(interpolation, in_view, list->lags.items);
    }
    return true;
}

void vg3_draw_list_fill(struct draw_list *list)
{
    const struct vg3_host *host = list->game->host;
    list->keys.count = list->drawn = 0;
    const int reach = find_looks(list);
    check_memory(list, vg3_interpolation_find_in_view(host->interpolation, list->game->ofstruct,
                                                      host->canvas->view, reach));
    const struct seen_list in_view = *vg3_interpolation_in_view(host->interpolation);
    if (reach < 0 || in_view.count == 0 ||
        !check_memory(list, ARRAY_RESERVE(list->keys, 2 * in_view.count) &&
                                find_shifts(list, &in_view))) {
        return;
    }
    uint64_t *keys = list->keys.items;
    size_t count = 0;
    for (size_t at = 0; at < in_view.count; at++) {
        const struct look *look = &list->looks.items[in_view.items[at].type];
        int level = in_view.items[at].drawlevel;
        if (UNLIKELY(look->on_screen) && level == 0) {
            level = look->type->drawlevel;
        }
        keys[count] = draw_key(level, (uint32_t)at);
        count += level != VGAG3_HIDDEN;
    }
    list->keys.count = count;
    list->sorted = sort_draw_keys(keys, count);
}

/* Draws an instance whose type has no sprite or `f_draw`, in a colour that the type's name picks.
 */
static void draw_placeholder(struct vg3_game *game, const struct vg3_ofunc_objfunc *type,
                             const struct vg3_ofunc_object *objp)
{
    static const uint32_t colors[] = {0xe8705a, 0xf0b84c, 0x8cc860, 0x50c0b0,
                                      0x5c9ce8, 0xa080e0, 0xe078b0, 0xa0a8b8};
    const uint32_t color = colors[SDL_crc32(0, objp->oid, SDL_strlen(objp->oid)) % 8];
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_slope slope = VG3_slope_of(objp);
    if (slope.left == 0 && slope.right == 0 && type->round) {
        VG3_draw_disc(game, rect, color);
        return;
    }
    if (slope.left == 0 && slope.right == 0) {
        VG3_draw_box(game, rect, VG3_fade(color, 1, 2));
        VG3_draw_outline(game, rect, color);
        return;
    }
    const struct vg3_rect view = game->host->canvas->view;
    const int end = SDL_min(rect.x + rect.w, view.x + view.w + LONGEST_SMOOTH_MOVE);
    for (int x = SDL_max(rect.x, view.x - LONGEST_SMOOTH_MOVE); x < end; x++) {
        const int64_t rise = (int64_t)(slope.right - slope.left) * (2 * (int64_t)(x - rect.x) + 1);
        const int height = slope.left + (int)(rise / (2 * (int64_t)rect.w));
        const int top = height < 0 ? rect.y : rect.y + rect.h - height;
        VG3_draw_box(game, (struct vg3_rect){x, top, 1, SDL_abs(height)}, color);
    }
}

/* Returns false if the cell has no picture. */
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

/* An `f_draw` may have freed any instance, so the pointer to one is fetched only when it is needed.
 */
static void draw_in_full(struct vg3_game *game, struct look *look, const struct vg3_seen *seen,
                         const struct vg3_seen *later)
{
    const struct vg3_ofunc_objfunc *type = look->type;
    if (UNLIKELY(is_cell(seen)) && draw_from_sheet(game, seen->id)) {
        return;
    }
    if (UNLIKELY(look->animation >= 0) && seen->rect.w > 0) {
        const struct vg3_ofunc_object *animated = VG3_seen_object(game->ofstruct, seen, later);
        struct vg3_sprite sprite = *type->sprite;
        if (animated) {
            vg3_apply_animation(&sprite, animated, look->animation);
            draw_ready_sprite(game->host->canvas, vg3_prepare_sprite(game, &sprite), seen->rect);
        }
    } else if (has_sprite(type) && seen->rect.w > 0) {
        if (!look->is_ready) {
            look->sprite = *vg3_prepare_sprite(game, type->sprite);
            look->is_ready = true;
            look->is_only_sprite = !type->f_draw;
        }
        draw_ready_sprite(game->host->canvas, &look->sprite, seen->rect);
    }
    struct vg3_ofunc_object *objp = type->f_draw || (!type->sprite && !look->on_screen)
                                        ? VG3_seen_object(game->ofstruct, seen, later)
                                        : NULL;
    if (objp && type->f_draw) {
        type->f_draw(game, objp);
    } else if (objp) {
        draw_placeholder(game, type, objp);
    }
}

static void set_coordinates(const struct draw_list *list, uint32_t at, bool on_screen)
{
    const struct fine_point shift =
        list->shifts.items ? list->shifts.items[at]
                           : (struct fine_point){-list->lags.items[at].x, -list->lags.items[at].y};
    vg3_canvas_set_coordinates(list->game->host->canvas, on_screen, shift);
}

/* `is_plain`: all types are wanted, on whole pixels of a canvas that is not transformed. */
ALWAYS_INLINE void draw_through(struct draw_list *list, int last_level, enum drawn_types types,
                                bool is_plain)
{
    struct vg3_game *game = list->game;
    struct canvas *canvas = game->host->canvas;
    const struct vg3_seen *in_view = vg3_interpolation_in_view(game->host->interpolation)->items;
    const struct draw_list fixed = *list; /* which the compiler can keep in registers */
    const uint64_t last_key = draw_key(last_level, UINT32_MAX);
    size_t next = list->drawn;
    for (; next < fixed.keys.count && fixed.sorted[next] <= last_key; next++) {
        const uint32_t at = (uint32_t)fixed.sorted[next];
        const struct vg3_seen *seen = &in_view[at];
        struct look *look = &fixed.looks.items[seen->type];
        if (is_plain) {
            const struct lag lag = fixed.lags.items[at];
            canvas->on_screen = look->on_screen;
            canvas->lag = (struct vg3_point){lag.x, lag.y};
        } else if (types & (look->on_screen ? SCREEN_TYPES : WORLD_TYPES)) {
            set_coordinates(list, at, look->on_screen);
        } else {
            continue;
        }
        if (look->is_only_sprite && LIKELY(!is_cell(seen) && seen->rect.w > 0)) {
            draw_ready_sprite(canvas, &look->sprite, seen->rect);
        } else {
            const size_t later = MIN(next + LOOK_AHEAD, fixed.keys.count - 1);
            draw_in_full(game, look, seen, &in_view[(uint32_t)fixed.sorted[later]]);
        }
    }
    list->drawn = next;
}

void vg3_draw_list_draw_through(struct draw_list *list, int last_level, enum drawn_types types)
{
    if (types == ALL_TYPES && !list->shifts.items && !list->game->host->canvas->is_transformed) {
        draw_through(list, last_level, ALL_TYPES, true);
    } else {
        draw_through(list, last_level, types, false);
    }
}

void vg3_draw_list_go_back(struct draw_list *list, int last_level)
{
    while (list->drawn > 0 && list->sorted[list->drawn - 1] > draw_key(last_level, UINT32_MAX)) {
        list->drawn--;
    }
}

size_t vg3_draw_list_count(const struct draw_list *list)
{
    return list->keys.count;
}
