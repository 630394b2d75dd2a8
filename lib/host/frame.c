#include "host.h"
#include "level/scenery.h"
#include "pictures.h"

#include <limits.h>
#include <stdlib.h>

/* A move that is longer than this in one step is a jump to another place, and is shown as one. */
enum { LONGEST_GLIDE = 64 };

struct queued {
    int level;
    unsigned int id;
    bool on_screen;
};

static bool reserve(struct frame *frame, struct list *list, int count, size_t item_size)
{
    if (count > list->capacity) {
        const int capacity = count < INT_MAX / 2 ? count + count / 2 : count;
        void *items = realloc(list->items, (size_t)capacity * item_size);
        if (!items) {
            vg3_frame_spoil(frame, ENOMEM, "out of memory; there is too much in view to draw");
            return false;
        }
        list->items = items;
        list->capacity = capacity;
    }
    return true;
}

static void look_around(struct vg3_game *game, int margin, struct list *hits)
{
    const struct vg3_rect view = VG3_view(game);
    const int left = SDL_max(view.x - margin, -VGAG3_MAX_COORDINATE);
    const int top = SDL_max(view.y - margin, -VGAG3_MAX_COORDINATE);
    const int right = SDL_min(view.x + view.w + margin, VGAG3_MAX_COORDINATE);
    const int bottom = SDL_min(view.y + view.h + margin, VGAG3_MAX_COORDINATE);
    const struct vg3_rect area = {left, top, right - left, bottom - top};
    int count = VG3_query_rect(game->qdtr, area, NULL, hits->items, hits->capacity);
    if (count > hits->capacity &&
        reserve(&game->host->frame, hits, count, sizeof(struct vg3_hit))) {
        count = VG3_query_rect(game->qdtr, area, NULL, hits->items, hits->capacity);
    }
    hits->count = SDL_clamp(count, 0, hits->capacity);
}

void vg3_frame_remember(struct vg3_game *game)
{
    look_around(game, game->host->config.overhang + LONGEST_GLIDE, &game->host->frame.before);
}

void vg3_frame_forget(struct frame *frame)
{
    frame->before.count = 0;
}

int vg3_frame_yet_to_go(const struct frame *frame, int distance)
{
    const int half = distance < 0 ? -WHOLE_STEP / 2 : WHOLE_STEP / 2;
    return (distance * frame->behind + half) / WHOLE_STEP;
}

/* The edge that moved less tells the move, so that crouching or growing is none. */
static int64_t move_of(int from, int from_length, int to, int to_length)
{
    const int64_t near_edge = (int64_t)to - from;
    const int64_t far_edge = near_edge + to_length - from_length;
    if ((near_edge < 0) != (far_edge < 0)) {
        return 0;
    }
    return llabs(near_edge) < llabs(far_edge) ? near_edge : far_edge;
}

static int compare_id_with_hit(const void *id, const void *hit)
{
    const unsigned int wanted = *(const unsigned int *)id;
    const unsigned int found = ((const struct vg3_hit *)hit)->id;
    return (wanted > found) - (wanted < found);
}

static struct vg3_point lag_of(const struct frame *frame, const struct vg3_ofunc_object *objp)
{
    const struct vg3_hit *before =
        frame->behind && frame->before.count
            ? bsearch(&objp->instanceid, frame->before.items, (size_t)frame->before.count,
                      sizeof *before, compare_id_with_hit)
            : NULL;
    if (before) {
        const struct vg3_rect now = VG3_rect_of(objp);
        const int64_t across = move_of(before->rect.x, before->rect.w, now.x, now.w);
        const int64_t down = move_of(before->rect.y, before->rect.h, now.y, now.h);
        if (llabs(across) <= LONGEST_GLIDE && llabs(down) <= LONGEST_GLIDE) {
            return (struct vg3_point){vg3_frame_yet_to_go(frame, (int)across),
                                      vg3_frame_yet_to_go(frame, (int)down)};
        }
    }
    return (struct vg3_point){0, 0};
}

struct vg3_rect vg3_frame_rect_of(const struct frame *frame, const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_point lag = lag_of(frame, objp);
    return (struct vg3_rect){rect.x - lag.x, rect.y - lag.y, rect.w, rect.h};
}

static bool is_on_screen(const struct vg3_ofunc_objfunc *type)
{
    return type->drawlevel <= VGAG3_DRAW_BACKDROP || type->drawlevel >= VGAG3_DRAW_HUD;
}

static void enqueue(struct vg3_game *game, unsigned int id, int type_level, bool on_screen)
{
    struct frame *frame = &game->host->frame;
    const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->ofstruct, id);
    if (objp && objp->drawlevel != VGAG3_HIDDEN &&
        reserve(frame, &frame->queue, frame->queue.count + 1, sizeof(struct queued))) {
        const int level = objp->drawlevel ? objp->drawlevel : type_level;
        ((struct queued *)frame->queue.items)[frame->queue.count++] =
            (struct queued){level ? level : 1, id, on_screen};
    }
}

static bool is_nowhere(struct vg3_ofunc *world, unsigned int id)
{
    return VG3_rect_of(VG3_ofunc_objlist_find_id(world, id)).w == 0;
}

/* Adds the instances that the tree cannot find. The oldest tells whether a type has any, so that
 * no frame goes through all the walls of a world. */
static void enqueue_outside_tree(struct vg3_game *game, const struct vg3_ofunc_objfunc *type)
{
    struct frame *frame = &game->host->frame;
    const struct vg3_filter filter = {.oid = type->oid};
    const bool on_screen = is_on_screen(type);
    unsigned int oldest = 0;
    const int count = VG3_query_all(game->ofstruct, &filter, &oldest, 1);
    if (count <= 0 || !(on_screen || is_nowhere(game->ofstruct, oldest)) ||
        !reserve(frame, &frame->ids, count, sizeof oldest)) {
        return;
    }
    unsigned int *ids = frame->ids.items;
    VG3_query_all(game->ofstruct, &filter, ids, count);
    for (int i = 0; i < count; i++) {
        if (on_screen || is_nowhere(game->ofstruct, ids[i])) {
            enqueue(game, ids[i], on_screen ? type->drawlevel : 0, on_screen);
        }
    }
}

static int compare_queued(const void *first, const void *second)
{
    const struct queued *a = first;
    const struct queued *b = second;
    return a->level != b->level ? (a->level > b->level) - (a->level < b->level)
                                : (a->id > b->id) - (a->id < b->id);
}

static void fill_queue(struct vg3_game *game)
{
    struct frame *frame = &game->host->frame;
    frame->queue.count = 0;
    look_around(game, game->host->config.overhang + (frame->behind ? LONGEST_GLIDE : 0),
                &frame->seen);
    const struct vg3_hit *hits = frame->seen.items;
    for (int i = 0; i < frame->seen.count; i++) {
        enqueue(game, hits[i].id, 0, false);
    }
    const struct vg3_ofunc_objfunc *type = NULL;
    for (int i = 0; (type = VG3_type_at(game->ofstruct, i)) != NULL; i++) {
        if (type->f_draw) {
            enqueue_outside_tree(game, type);
        }
    }
    if (frame->queue.count > 1) {
        qsort(frame->queue.items, (size_t)frame->queue.count, sizeof(struct queued),
              compare_queued);
    }
}

static void set_pen(struct vg3_game *game, bool on_screen, struct vg3_point lag)
{
    game->host->pen.on_screen = on_screen;
    game->host->pen.lag = lag;
}

/* A type's name picks its colour. */
static void draw_stand_in(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    static const uint32_t colors[] = {0xe8705a, 0xf0b84c, 0x8cc860, 0x50c0b0,
                                      0x5c9ce8, 0xa080e0, 0xe078b0, 0xa0a8b8};
    const uint32_t color = colors[SDL_crc32(0, objp->oid, SDL_strlen(objp->oid)) % 8];
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_slope slope = VG3_slope_of(objp);
    if (slope.left == 0 && slope.right == 0) {
        VG3_draw_box(game, rect, VG3_fade(color, 1, 2));
        VG3_draw_outline(game, rect, color);
        return;
    }
    const struct vg3_rect view = VG3_view(game);
    const int end = SDL_min(rect.x + rect.w, view.x + view.w + LONGEST_GLIDE);
    for (int x = SDL_max(rect.x, view.x - LONGEST_GLIDE); x < end; x++) {
        const int64_t rise = (int64_t)(slope.right - slope.left) * (2 * (int64_t)(x - rect.x) + 1);
        const int height = slope.left + (int)(rise / (2 * (int64_t)rect.w));
        VG3_draw_box(game, (struct vg3_rect){x, rect.y + rect.h - height, 1, height}, color);
    }
}

/* Draws from place `next` of the queue up to that level, and gives the place after it. */
static int draw_queue(struct vg3_game *game, int next, int last_level)
{
    const struct frame *frame = &game->host->frame;
    const struct queued *queue = frame->queue.items;
    for (; next < frame->queue.count && queue[next].level <= last_level; next++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->ofstruct, queue[next].id);
        const struct vg3_ofunc_objfunc *type =
            objp ? VG3_ofunc_get_objfunc(game->ofstruct, objp->oid) : NULL;
        /* An instance of a screen type that also has a rectangle is in the queue twice. */
        if (!type || is_on_screen(type) != queue[next].on_screen) {
            continue;
        }
        set_pen(game, queue[next].on_screen, lag_of(frame, objp));
        if (type->f_draw) {
            type->f_draw(game, objp);
        } else {
            draw_stand_in(game, objp);
        }
    }
    return next;
}

static struct vg3_rect rect_for_scenery(const struct vg3_ofunc_object *objp, void *frame)
{
    return vg3_frame_rect_of(frame, objp);
}

static void draw_scenery(struct vg3_game *game, enum vg3_scenery_part part)
{
    struct vg3_host *host = game->host;
    struct frame *frame = &host->frame;
    if (host->stage.level && !frame->scenery_tried) {
        frame->scenery_tried = true;
        frame->scenery = vg3_scenery_new(host->stage.level, frame->renderer);
        if (!frame->scenery) {
            vg3_frame_blame(game, true);
        }
    }
    const struct vg3_scenery_view view = {
        .camera = VG3_view(game),
        .milliseconds = VG3_step_count(game->ofstruct) * 1000 / VGAG3_STEPS_PER_SECOND,
        .world = game->ofstruct,
        .rect_of = rect_for_scenery,
        .context = frame,
    };
    vg3_scenery_draw(frame->scenery, &view, part);
}

static void draw_hook(struct vg3_game *game, void (*hook)(struct vg3_game *game))
{
    set_pen(game, true, (struct vg3_point){0, 0});
    if (hook) {
        hook(game);
        game->host->pen.on_screen = true;
    }
}

static uint32_t background_of(const struct vg3_host *host)
{
    const struct vg3_property *setting = VG3_property(VG3_game_info(&host->game), "background");
    return setting && setting->kind == VGAG3_PROPERTY_COLOR ? (uint32_t)setting->number
                                                            : host->config.background;
}

void vg3_frame_begin(struct vg3_game *game, int behind)
{
    struct vg3_host *host = game->host;
    host->frame.behind = behind;
    host->frame.errnum = 0;
    const struct vg3_point camera = vg3_camera_between_steps(game);
    host->pen.view =
        (struct vg3_point){camera.x + host->effects.jolt.x, camera.y + host->effects.jolt.y};
    host->pen.renderer = host->frame.renderer;
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(host->pen.renderer, &info);
    host->pen.software = info.flags & SDL_RENDERER_SOFTWARE;
    vg3_set_color(&host->pen, background_of(host) | 0xff000000U);
    SDL_RenderClear(host->pen.renderer);
    fill_queue(game);

    draw_hook(game, host->config.f_backdrop);
    int next = draw_queue(game, 0, VGAG3_DRAW_BACKDROP);
    draw_scenery(game, SCENERY_BEHIND);
    next = draw_queue(game, next, VGAG3_DRAW_HUD - 1);
    draw_scenery(game, SCENERY_IN_FRONT);
    set_pen(game, false, (struct vg3_point){0, 0});
    vg3_effects_draw(game);
    draw_queue(game, next, INT_MAX);
    draw_hook(game, host->config.f_hud);
}

int vg3_frame_end(struct vg3_game *game)
{
    const struct frame *frame = &game->host->frame;
    game->host->pen.renderer = NULL;
    return frame->errnum ? FAIL(frame->errnum, "%s", frame->error) : 0;
}

void vg3_frame_spoil(struct frame *frame, int errnum, const char *text)
{
    if (!frame->errnum) {
        frame->errnum = errnum;
        SDL_strlcpy(frame->error, text, sizeof frame->error);
    }
}

void vg3_frame_blame(struct vg3_game *game, bool report)
{
    char text[MESSAGE_SIZE];
    const int errnum = VG3_errmsg(text, sizeof text);
    vg3_frame_spoil(&game->host->frame, errnum, text);
    if (report) {
        vg3_assets_blame(&game->host->assets, NULL);
    }
}

void vg3_frame_drop_scenery(struct frame *frame)
{
    vg3_scenery_free(frame->scenery);
    frame->scenery = NULL;
    frame->scenery_tried = false;
}

void vg3_frame_drop_textures(struct vg3_game *game)
{
    vg3_frame_drop_scenery(&game->host->frame);
    vg3_pictures_drop_textures(&game->host->assets);
}

void vg3_frame_free(struct vg3_game *game)
{
    struct frame *frame = &game->host->frame;
    vg3_frame_drop_textures(game);
    if (frame->surface) {
        SDL_DestroyRenderer(frame->renderer);
        SDL_FreeSurface(frame->surface);
    }
    free(frame->before.items);
    free(frame->seen.items);
    free(frame->ids.items);
    free(frame->queue.items);
}
