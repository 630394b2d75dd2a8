#include "host/draw/overlay.h"

#include "common/hash_table.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/base/utf8.h"
#include "host/draw/camera.h"
#include "host/draw/canvas.h"
#include "host/draw/draw_list.h"
#include "host/draw/font.h"
#include "host/draw/frame.h"
#include "host/draw/inspector.h"
#include "host/draw/interpolation.h"

#include <SDL.h>
#include <inttypes.h>

enum { MAX_CONTACTS = 4096, SMOOTHING = 16, PANEL_LETTERS = 30, LINES_A_NOTCH = 3 };
enum {
    CELL_COLOR = 0x7040a0ff,
    BOX_COLOR = 0x40ff70,
    CONTACT_COLOR = 0xffe040,
    SIDE_COLOR = 0xff3030
};

struct contact {
    struct vg3_rect mover, struck;
    int side;
};

struct timing {
    const struct vg3_ofunc_objfunc *type;
    uint64_t ticks;      /* since the last frame */
    double microseconds; /* a step */
};

struct overlay {
    struct vg3_game *game;
    bool is_shown;
    unsigned int selected; /* the id of the instance that was clicked, or 0 */
    int first_value;       /* of those that the inspector shows */

    ARRAY(struct contact) contacts; /* of this step, in view */
    int contact_count;              /* of this step, anywhere */

    ARRAY(struct timing) timings;
    struct hash_table timing_by_type;
    int steps_timed; /* since the last frame */
};

static void free_measurements(struct overlay *overlay)
{
    free(overlay->contacts.items);
    free(overlay->timings.items);
    free(overlay->timing_by_type.slots);
    *overlay = (struct overlay){.game = overlay->game};
}

struct overlay *vg3_overlay_new(struct vg3_game *game)
{
    struct overlay *overlay = allocate_zeroed(sizeof *overlay);
    if (overlay) {
        overlay->game = game;
    }
    return overlay;
}

void vg3_overlay_free(struct overlay *overlay)
{
    if (overlay) {
        free_measurements(overlay);
        free(overlay);
    }
}

struct timing_key {
    const struct timing *timings;
    const struct vg3_ofunc_objfunc *type;
};

static bool timing_matches(uint32_t position, const void *timing_key)
{
    const struct timing_key *key = timing_key;
    return key->timings[position].type == key->type;
}

/* Returns NULL only without memory. */
static struct timing *timing_of(struct overlay *overlay, const struct vg3_ofunc_objfunc *type)
{
    const uint32_t hash = hash_number((uintptr_t)type);
    const struct timing_key key = {overlay->timings.items, type};
    const uint32_t position = hash_table_find(&overlay->timing_by_type, hash, timing_matches, &key);
    if (position != NOT_FOUND) {
        return &overlay->timings.items[position];
    }
    const size_t count = overlay->timings.count;
    if (!ARRAY_ROOM(overlay->timings) || !hash_table_reserve(&overlay->timing_by_type, count + 1)) {
        return NULL;
    }
    hash_table_add(&overlay->timing_by_type, hash, count);
    ARRAY_PUSH(overlay->timings, (struct timing){.type = type});
    return &overlay->timings.items[count];
}

static void time_run(void *overlay, const struct vg3_ofunc_objfunc *type, void *vgame,
                     struct vg3_ofunc_object *objp)
{
    const uint64_t start = SDL_GetPerformanceCounter();
    type->f_run(vgame, objp);
    const uint64_t ticks = SDL_GetPerformanceCounter() - start;
    struct timing *timing = timing_of(overlay, type);
    if (timing) {
        timing->ticks += ticks;
    }
}

static void note_contact(void *context, struct vg3_rect mover, struct vg3_rect struck, int side)
{
    struct overlay *overlay = context;
    const struct vg3_rect view = vg3_camera_nearest_view(overlay->game->host->camera, mover);
    overlay->contact_count++;
    if (overlay->contacts.count < MAX_CONTACTS &&
        SDL_HasIntersection(&(SDL_Rect){view.x, view.y, view.w, view.h},
                            &(SDL_Rect){mover.x, mover.y, mover.w, mover.h}) &&
        ARRAY_ROOM(overlay->contacts)) {
        ARRAY_PUSH(overlay->contacts, (struct contact){mover, struck, side});
    }
}

void vg3_overlay_toggle(struct overlay *overlay)
{
    if (overlay->is_shown) {
        VG3_observe(overlay->game->ofstruct, NULL);
        free_measurements(overlay);
        return;
    }
    overlay->is_shown = true;
    VG3_observe(
        overlay->game->ofstruct,
        &(struct vg3_observer){.f_contact = note_contact, .f_run = time_run, .context = overlay});
}

bool vg3_overlay_is_shown(const struct overlay *overlay)
{
    return overlay->is_shown;
}

void vg3_overlay_select(struct overlay *overlay, struct vg3_point pixel)
{
    const struct vg3_point point =
        vg3_camera_pointer_to_world(overlay->game->host->camera, VGAG3_ANY_PLAYER, pixel);
    struct vg3_hit hit = {0};
    VG3_query_point(overlay->game->qdtr, point, NULL, &hit, 1);
    overlay->selected = hit.id;
    overlay->first_value = 0;
}

void vg3_overlay_scroll(struct overlay *overlay, int notches)
{
    overlay->first_value += LINES_A_NOTCH * notches;
}

void vg3_overlay_begin_step(struct overlay *overlay)
{
    if (overlay->is_shown) {
        overlay->contacts.count = 0;
        overlay->contact_count = 0;
        overlay->steps_timed++;
    }
}

/* Returns the time of a step, smoothed so that it can be read. */
static double take_time(struct timing *timing, int steps)
{
    if (steps > 0) {
        const double latest =
            (double)timing->ticks * 1e6 / (double)SDL_GetPerformanceFrequency() / steps;
        timing->microseconds +=
            (latest - timing->microseconds) / (timing->microseconds > 0 ? SMOOTHING : 1);
        timing->ticks = 0;
    }
    return timing->microseconds;
}

static void draw_cell(void *game, struct vg3_rect cell, int depth, int entries)
{
    (void)depth;
    (void)entries;
    VG3_draw_outline(game, cell, CELL_COLOR);
}

static void draw_contact(struct vg3_game *game, const struct contact *contact)
{
    const struct vg3_rect box = contact->struck;
    const struct vg3_rect sides[] = {{box.x, box.y, 2, box.h},
                                     {box.x + box.w - 2, box.y, 2, box.h},
                                     {box.x, box.y, box.w, 2},
                                     {box.x, box.y + box.h - 2, box.w, 2}};
    VG3_draw_outline(game, contact->mover, CONTACT_COLOR);
    VG3_draw_outline(game, box, CONTACT_COLOR);
    for (int i = 0; i < 4; i++) {
        if (contact->side & VGAG3_COLLSIDE_LEFT << i) {
            VG3_draw_box(game, sides[i], SIDE_COLOR);
        }
    }
}

/* Darkens one line of the panel, and returns the top of the next. */
static int draw_line_background(struct vg3_game *game, int y)
{
    const struct vg3_rect strip = {0, y - 1, PANEL_LETTERS * LETTER_WIDTH + 2 * PANEL_MARGIN,
                                   LETTER_HEIGHT};
    VG3_draw_box(game, strip, PANEL_COLOR);
    return y + LETTER_HEIGHT;
}

static void draw_panel(struct overlay *overlay, int cells)
{
    struct vg3_game *game = overlay->game;
    const struct vg3_text heading = {.color = HEADING_COLOR};
    int y = draw_line_background(game, draw_line_background(game, draw_line_background(game, 1)));
    VG3_draw_text(game, PANEL_MARGIN, 1, &heading,
                  "step %" PRIu64 ", %d contacts\n%zu drawn, %d cells\n%-14s %7s %7s",
                  VG3_step_count(game->ofstruct), overlay->contact_count,
                  vg3_draw_list_count(game->host->draw_list), cells, "type", "count", "us/step");
    const struct vg3_ofunc_objfunc *type = NULL;
    for (int i = 0; (type = VG3_type_at(game->ofstruct, i)) != NULL; i++) {
        const int count =
            VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = type->oid}, NULL, 0);
        struct timing *timing = timing_of(overlay, type);
        const double time = timing ? take_time(timing, overlay->steps_timed) : 0;
        if (count > 0) {
            const int line = y;
            y = draw_line_background(game, y);
            VG3_draw_text(game, PANEL_MARGIN, line, NULL, "%-14.*s %7d %7.1f",
                          utf8_cut_length(type->oid, 14), type->oid, count, time);
        }
    }
    overlay->steps_timed = 0;
}

/* Returns how many of the tree's cells are in the view. */
static int draw_in_view(const struct overlay *overlay, const struct vg3_ofunc_object *selected)
{
    struct vg3_game *game = overlay->game;
    const int cells = VG3_tree_cells(game->qdtr, VG3_view(game), draw_cell, game);
    const struct interpolation *interpolation = game->host->interpolation;
    const struct seen_list *in_view = vg3_interpolation_in_view(interpolation);
    for (size_t i = 0; i < in_view->count; i++) {
        const struct vg3_seen *seen = &in_view->items[i];
        VG3_draw_outline(game, vg3_interpolation_rect(interpolation, seen->id, seen->rect),
                         BOX_COLOR);
    }
    for (size_t i = 0; i < overlay->contacts.count; i++) {
        draw_contact(game, &overlay->contacts.items[i]);
    }
    if (selected) {
        VG3_draw_box(
            game,
            vg3_interpolation_rect(interpolation, selected->instanceid, VG3_rect_of(selected)),
            VG3_fade(WHITE, 1, 2));
    }
    return cells;
}

void vg3_overlay_draw(struct overlay *overlay)
{
    if (!overlay->is_shown) {
        return;
    }
    struct vg3_game *game = overlay->game;
    const struct canvas *canvas = game->host->canvas;
    const struct vg3_ofunc_object *selected =
        VG3_ofunc_objlist_find_id(game->ofstruct, overlay->selected);
    int cells = 0;
    for (int i = 0; i < canvas->view_count; i++) {
        vg3_frame_enter(game->host->frame, &canvas->views[i]);
        cells += draw_in_view(overlay, selected);
    }
    vg3_frame_enter(game->host->frame, NULL);
    draw_panel(overlay, cells);
    if (selected) {
        vg3_inspector_draw(game, selected, &overlay->first_value);
    }
}
