#include "font.h"
#include "host.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_CONTACTS = 4096, SMOOTHING = 16, MARGIN = 4, PANEL_LETTERS = 30 };
enum {
    CELL_COLOR = 0x7040a0ff,
    BOX_COLOR = 0x40ff70,
    CONTACT_COLOR = 0xffe040,
    SIDE_COLOR = 0xff3030,
    HEADING_COLOR = 0x90c8ff
};
static const uint32_t PANEL_COLOR = 0xc8000010;

struct contact {
    struct vg3_rect mover, struck;
    int side;
};

struct timing {
    const struct vg3_ofunc_objfunc *type;
    uint64_t ticks;      /* since the last frame */
    double microseconds; /* a step */
};

struct measures {
    struct vg3_game *game;
    struct contact contacts[MAX_CONTACTS]; /* those in view */
    int contacts_kept, contact_count;
    struct timing timings[2 * VGAG3_MAX_TYPES]; /* hashed by the type's address */
    int steps_timed;                            /* since the last frame */
};

static struct timing *timing_of(struct measures *measures, const struct vg3_ofunc_objfunc *type)
{
    size_t slot = (uintptr_t)type / sizeof *type;
    for (size_t tries = 0; tries < VGAG3_COUNT(measures->timings); tries++, slot++) {
        struct timing *timing = &measures->timings[slot % VGAG3_COUNT(measures->timings)];
        if (!timing->type || timing->type == type) {
            timing->type = type;
            return timing;
        }
    }
    return &measures->timings[0];
}

static void time_run(void *context, const struct vg3_ofunc_objfunc *type, void *vgame,
                     struct vg3_ofunc_object *objp)
{
    const uint64_t start = SDL_GetPerformanceCounter();
    type->f_run(vgame, objp);
    const uint64_t ticks = SDL_GetPerformanceCounter() - start;
    timing_of(context, type)->ticks += ticks;
}

static void note_contact(void *context, struct vg3_rect mover, struct vg3_rect struck, int side)
{
    struct measures *measures = context;
    const struct vg3_rect view = VG3_view(measures->game);
    measures->contact_count++;
    if (measures->contacts_kept < MAX_CONTACTS &&
        SDL_HasIntersection(&(SDL_Rect){view.x, view.y, view.w, view.h},
                            &(SDL_Rect){mover.x, mover.y, mover.w, mover.h})) {
        measures->contacts[measures->contacts_kept++] = (struct contact){mover, struck, side};
    }
}

void vg3_overlay_toggle(struct vg3_game *game)
{
    struct overlay *overlay = &game->host->overlay;
    if (overlay->measures) {
        VG3_observe(game->ofstruct, NULL);
        vg3_overlay_free(overlay);
        return;
    }
    overlay->measures = calloc(1, sizeof *overlay->measures);
    if (overlay->measures) {
        overlay->measures->game = game;
        VG3_observe(game->ofstruct,
                    &(struct vg3_observer){note_contact, time_run, .context = overlay->measures});
    }
}

void vg3_overlay_choose(struct vg3_game *game, struct vg3_point pixel)
{
    const struct vg3_rect view = VG3_view(game);
    struct vg3_hit hit = {0};
    VG3_query_point(game->qdtr, (struct vg3_point){view.x + pixel.x, view.y + pixel.y}, NULL, &hit,
                    1);
    game->host->overlay.chosen = hit.id;
}

void vg3_overlay_begin_step(struct overlay *overlay)
{
    struct measures *measures = overlay->measures;
    if (measures) {
        measures->contacts_kept = measures->contact_count = 0;
        measures->steps_timed++;
    }
}

/* Gives the time of a step, smoothed so that it can be read. */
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

/* Gives the top of the next line. */
static int draw_backing(struct vg3_game *game, int y)
{
    const struct vg3_rect strip = {0, y - 1, PANEL_LETTERS * LETTER_WIDTH + 2 * MARGIN,
                                   LETTER_HEIGHT};
    VG3_draw_box(game, strip, PANEL_COLOR);
    return y + LETTER_HEIGHT;
}

static void draw_panel(struct vg3_game *game, struct measures *measures, int cells)
{
    const struct vg3_text heading = {.color = HEADING_COLOR};
    int y = draw_backing(game, draw_backing(game, draw_backing(game, 1)));
    VG3_draw_text(game, MARGIN, 1, &heading,
                  "step %" PRIu64 ", %d contacts\n%d drawn, %d cells\n%-14s %7s %7s",
                  VG3_step_count(game->ofstruct), measures->contact_count,
                  game->host->frame.queue.count, cells, "type", "count", "us/step");
    const struct vg3_ofunc_objfunc *type = NULL;
    for (int i = 0; (type = VG3_type_at(game->ofstruct, i)) != NULL; i++) {
        const int count =
            VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = type->oid}, NULL, 0);
        const double time = take_time(timing_of(measures, type), measures->steps_timed);
        if (count > 0) {
            const int line = y;
            y = draw_backing(game, y);
            VG3_draw_text(game, MARGIN, line, NULL, "%-14.14s %7d %7.1f", type->oid, count, time);
        }
    }
    measures->steps_timed = 0;
}

static void draw_chosen(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect view = VG3_view(game);
    const struct vg3_rect rect = VG3_rect_of(objp);
    const int top = view.h - LETTER_HEIGHT - MARGIN;
    VG3_draw_on_screen(game, 0);
    VG3_draw_box(game, vg3_frame_rect_of(&game->host->frame, objp), VG3_fade(WHITE, 1, 2));
    VG3_draw_on_screen(game, 1);
    VG3_draw_box(game, (struct vg3_rect){0, top, view.w, view.h - top}, PANEL_COLOR);
    VG3_draw_text(game, MARGIN, top + 3, NULL, "%s  id %u  rect %d,%d,%d,%d", objp->oid,
                  objp->instanceid, rect.x, rect.y, rect.w, rect.h);
}

void vg3_overlay_draw(struct vg3_game *game)
{
    struct vg3_host *host = game->host;
    struct measures *measures = host->overlay.measures;
    if (!measures) {
        return;
    }
    VG3_draw_on_screen(game, 0);
    const int cells = VG3_tree_cells(game->qdtr, VG3_view(game), draw_cell, game);
    const struct vg3_hit *seen = host->frame.seen.items;
    for (int i = 0; i < host->frame.seen.count; i++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->ofstruct, seen[i].id);
        if (objp) {
            VG3_draw_outline(game, vg3_frame_rect_of(&host->frame, objp), BOX_COLOR);
        }
    }
    for (int i = 0; i < measures->contacts_kept; i++) {
        draw_contact(game, &measures->contacts[i]);
    }
    VG3_draw_on_screen(game, 1);
    draw_panel(game, measures, cells);
    const struct vg3_ofunc_object *chosen =
        VG3_ofunc_objlist_find_id(game->ofstruct, host->overlay.chosen);
    if (chosen) {
        draw_chosen(game, chosen);
    }
}

void vg3_overlay_free(struct overlay *overlay)
{
    free(overlay->measures);
    *overlay = (struct overlay){0};
}
