#include "host/draw/inspector.h"

#include "common/macros.h"
#include "host/base/host.h"
#include "host/base/utf8.h"
#include "host/draw/camera.h"
#include "host/draw/font.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_LETTERS = 48, MIN_LETTERS = 24 };
enum { VALUE_ROOM = 6 }; /* so that the width does not change with each digit */

struct panel {
    struct vg3_game *game;
    int letters;     /* in a line */
    int first, rows; /* the values that are shown */
    int count;       /* of the values that were visited */
    struct vg3_point corner;
};

static void measure_value(const struct vg3_value *value, void *context)
{
    struct panel *panel = context;
    const size_t letters = strlen(value->name) + 1 + MAX(strlen(value->text), (size_t)VALUE_ROOM);
    panel->letters = MAX(panel->letters, (int)MIN(letters, (size_t)MAX_LETTERS));
    panel->count++;
}

/* In a line that is too long, the name loses its start and the value its end. */
static void draw_value(const struct vg3_value *value, void *context)
{
    struct panel *panel = context;
    const int row = panel->count++ - panel->first;
    if (row < 0 || row >= panel->rows) {
        return;
    }
    const int name_length = (int)strlen(value->name);
    const int text_length = (int)MIN(strlen(value->text), (size_t)MAX_LETTERS + 1);
    const int text_room = MAX(panel->letters - name_length - 1, panel->letters / 2);
    const int name_room = panel->letters - MIN(text_length, text_room) - 1;
    const bool cuts_name = name_length > name_room;
    const bool cuts_text = text_length > text_room;
    const int y = panel->corner.y + row * LETTER_HEIGHT;
    VG3_draw_text(panel->game, panel->corner.x, y, &(struct vg3_text){.color = HEADING_COLOR},
                  "%s%s", cuts_name ? "~" : "",
                  value->name + (cuts_name ? name_length - name_room + 1 : 0));
    VG3_draw_text(panel->game, panel->corner.x + panel->letters * LETTER_WIDTH, y,
                  &(struct vg3_text){.align = VGAG3_ALIGN_RIGHT}, "%.*s%s",
                  utf8_cut_length(value->text, text_room - cuts_text), value->text,
                  cuts_text ? "~" : "");
}

void vg3_inspector_draw(struct vg3_game *game, const struct vg3_ofunc_object *objp, int *first)
{
    const struct vg3_rect view = VG3_view(game);
    struct panel panel = {.game = game, .letters = MIN_LETTERS};
    VG3_inspect(game->ofstruct, objp->instanceid, measure_value, &panel);
    panel.letters = MIN(panel.letters, MAX(view.w / 2 / LETTER_WIDTH, MIN_LETTERS));
    panel.rows = MAX(MIN(panel.count, (view.h - PANEL_MARGIN) / LETTER_HEIGHT - 2), 1);
    const bool scrolls = panel.count > panel.rows;
    panel.first = *first = MAX(MIN(*first, panel.count - panel.rows), 0);

    const int width = panel.letters * LETTER_WIDTH + 2 * PANEL_MARGIN;
    const int height = (panel.rows + 1 + scrolls) * LETTER_HEIGHT + PANEL_MARGIN;
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_point on_screen = vg3_camera_pointer_to_screen(
        game->host->camera, VGAG3_ANY_PLAYER, (struct vg3_point){rect.x, rect.y});
    const bool would_hide_it = on_screen.x > MAX(view.w - width, view.w / 2);
    const struct vg3_rect box = {would_hide_it ? 0 : view.w - width, view.h - height, width,
                                 height};
    const int x = box.x + PANEL_MARGIN;
    const int y = box.y + PANEL_MARGIN - 1;
    VG3_draw_box(game, box, PANEL_COLOR);
    VG3_draw_text(game, x, y, NULL, "%.*s", utf8_cut_length(objp->oid, panel.letters), objp->oid);
    if (scrolls) {
        VG3_draw_text(game, x, y + (panel.rows + 1) * LETTER_HEIGHT, NULL, "%d more (mouse wheel)",
                      panel.count - panel.rows);
    }
    panel.corner = (struct vg3_point){x, y + LETTER_HEIGHT};
    panel.count = 0;
    VG3_inspect(game->ofstruct, objp->instanceid, draw_value, &panel);
}
