/* Choosing a view for a sound or a pointer, and converting between the screen and the world. */
#include "host/base/host.h"
#include "host/draw/camera.h"
#include "host/draw/canvas.h"

static int to_pixel(double value)
{
    return (int)floor(SDL_clamp(value + 1e-6, -VGAG3_MAX_COORDINATE, VGAG3_MAX_COORDINATE));
}

/* Both go by the middle of the pixel, so that a pixel that is enlarged converts back to itself. */
static struct vg3_point to_world(const struct view *view, struct vg3_point screen)
{
    return (struct vg3_point){
        to_pixel(view->corner.x + (screen.x + 0.5 - view->screen.x) / view->zoom),
        to_pixel(view->corner.y + (screen.y + 0.5 - view->screen.y) / view->zoom)};
}

static struct vg3_point to_screen(const struct view *view, struct vg3_point world)
{
    return (struct vg3_point){
        to_pixel(view->screen.x + (world.x + 0.5 - view->corner.x) * view->zoom),
        to_pixel(view->screen.y + (world.y + 0.5 - view->corner.y) * view->zoom)};
}

/* Returns how far the middle of `rect` is from that of `area`, where the edge is at 1. */
static double distance_of(struct vg3_rect rect, struct vg3_rect area)
{
    return fmax(fabs((2.0 * rect.x + rect.w - 2.0 * area.x) / area.w - 1),
                fabs((2.0 * rect.y + rect.h - 2.0 * area.y) / area.h - 1));
}

/* Returns the view, of those that one of `players` has, that is nearest to a rectangle. Of those
 * that show a pixel of the screen it is the topmost. If they have none, it is the first. */
static struct view nearest_view(const struct camera *camera, unsigned int players,
                                struct vg3_rect rect, bool on_screen)
{
    struct view best = vg3_camera_first_view(camera);
    double least = INFINITY;
    for (int number = 0; vg3_camera_has_several_views(camera) && number < VGAG3_VIEWS; number++) {
        struct view view;
        if (vg3_camera_view(camera, number, &view) && !view.is_minimap &&
            (!view.players || view.players & players)) {
            const double distance = on_screen ? fmax(distance_of(rect, view.screen), 1)
                                              : distance_of(rect, area_of_view(&view));
            if (distance <= least) {
                least = distance;
                best = view;
            }
        }
    }
    return best;
}

static unsigned int bits_of(int player)
{
    return player == VGAG3_ANY_PLAYER ? ~0U : 1U << player;
}

struct vg3_rect vg3_camera_nearest_view(const struct camera *camera, struct vg3_rect rect)
{
    const struct view view = nearest_view(camera, bits_of(VGAG3_ANY_PLAYER), rect, false);
    return area_of_view(&view);
}

struct vg3_point vg3_camera_pointer_to_world(const struct camera *camera, int player,
                                             struct vg3_point screen)
{
    const struct view view =
        nearest_view(camera, bits_of(player), (struct vg3_rect){screen.x, screen.y, 1, 1}, true);
    return to_world(&view, screen);
}

struct vg3_point vg3_camera_pointer_to_screen(const struct camera *camera, int player,
                                              struct vg3_point world)
{
    const struct view view =
        nearest_view(camera, bits_of(player), (struct vg3_rect){world.x, world.y, 1, 1}, false);
    return to_screen(&view, world);
}

/* While a frame is drawn, it is the view as that frame has it. */
static bool find_view(const struct vg3_game *game, int number, struct view *view)
{
    if (!check_game(game)) {
        return false;
    }
    const struct canvas *canvas = game->host->canvas;
    for (int i = 0; canvas->is_drawing && i < canvas->view_count; i++) {
        if (canvas->views[i].number == number) {
            *view = canvas->views[i];
            return true;
        }
    }
    const struct camera *camera = game->host->camera;
    if (!vg3_camera_shared_view(camera, number, view)) {
        vg3_host_error(EINVAL, "view %d has no camera", number);
        return false;
    }
    if (!game->host->run.is_shared && !vg3_camera_view(camera, number, view)) {
        /* It is on another machine's screen, so a mark that is drawn on it must not show here. */
        view->screen.x -= 4 * VGAG3_MAX_VIEW;
    }
    return true;
}

struct vg3_point VG3_to_screen(const struct vg3_game *game, int view, struct vg3_point world)
{
    struct view found;
    return find_view(game, view, &found) ? to_screen(&found, world) : (struct vg3_point){0, 0};
}

struct vg3_point VG3_to_world(const struct vg3_game *game, int view, struct vg3_point screen)
{
    struct view found;
    return find_view(game, view, &found) ? to_world(&found, screen) : (struct vg3_point){0, 0};
}

struct vg3_rect VG3_view(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return (struct vg3_rect){0};
    }
    const struct canvas *canvas = game->host->canvas;
    if (!canvas->is_drawing) {
        struct view first = vg3_camera_first_view(game->host->camera);
        if (game->host->run.is_shared) {
            vg3_camera_shared_view(game->host->camera, 0, &first);
        }
        return area_of_view(&first);
    }
    const struct vg3_rect shown = canvas->shown;
    return canvas->on_screen
               ? (struct vg3_rect){shown.x, shown.y, canvas->screen.w, canvas->screen.h}
               : shown;
}

int VG3_view_number(const struct vg3_game *game)
{
    const struct canvas *canvas = check_game(game) ? game->host->canvas : NULL;
    return canvas && canvas->is_drawing && !canvas->is_in_hud ? canvas->current->number : -1;
}
