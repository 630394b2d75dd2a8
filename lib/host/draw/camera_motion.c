#include "host/draw/camera_motion.h"

#include "host/base/host.h"

/* The most pixels of the world across or down a view, which bounds the work of drawing it. */
enum { MOST_SHOWN = 65536 };

/* All that a camera follows. */
struct target {
    unsigned int checksum; /* 0 if there is nothing */
    struct fine_point low, high, middle;
};

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static void include(struct target *target, unsigned int id, struct vg3_rect rect,
                    struct fine_point shift)
{
    const struct fine_point low = {rect.x + shift.x, rect.y + shift.y};
    /* An even size, so that the middle of one instance is a whole pixel. */
    const struct fine_point high = {low.x + (rect.w & ~1), low.y + (rect.h & ~1)};
    const bool is_first = !target->checksum;
    target->low.x = is_first ? low.x : MIN(target->low.x, low.x);
    target->low.y = is_first ? low.y : MIN(target->low.y, low.y);
    target->high.x = is_first ? high.x : MAX(target->high.x, high.x);
    target->high.y = is_first ? high.y : MAX(target->high.y, high.y);
    target->middle = (struct fine_point){(target->low.x + target->high.x) / 2,
                                         (target->low.y + target->high.y) / 2};
    target->checksum = (target->checksum * 0x9e3779b9U + id) << 1 | 1;
}

/* Finds it as it is drawn in this frame, or else as it is after the last step. */
static struct target find_target(const struct vg3_camera *settings, const struct vg3_game *game,
                                 bool as_drawn)
{
    const struct interpolation *interpolation = game->host->interpolation;
    struct target target = {0};
    for (int i = 0; i < VGAG3_MAX_FOLLOWED; i++) {
        const unsigned int id = settings->follow[i];
        const struct vg3_ofunc_object *objp =
            id ? VG3_ofunc_objlist_find_id(game->ofstruct, id) : NULL;
        const struct vg3_rect rect = objp ? VG3_rect_of(objp) : (struct vg3_rect){0};
        if (rect.w > 0) {
            include(&target, id, rect,
                    as_drawn ? vg3_interpolation_shift(interpolation, objp)
                             : vg3_interpolation_fraction(interpolation, objp));
        }
    }
    const struct vg3_rect area = settings->area;
    if (area.w > 0) {
        /* Another area is another target, and not the same one after a teleport. */
        include(&target, (unsigned int)area.x * 0x85ebca6bU + (unsigned int)area.y, area,
                (struct fine_point){0, 0});
    }
    return target;
}

/* Returns how far the middle of a view is from its edge, in the world. */
static double half_of(int screen_length, double zoom)
{
    return (screen_length >> 1) / zoom;
}

/* Bounds that are smaller than the view lie in its middle. */
static double bound_axis(double centre, int screen_length, double zoom, int start, int length)
{
    const double spare = screen_length / zoom - length;
    const double first = start + half_of(screen_length, zoom);
    return spare >= 0 ? first - floor(spare * zoom / 2) / zoom
                      : clamp(centre, first, first - spare);
}

static struct fine_point within_bounds(const struct rig *rig, struct fine_point centre, double zoom)
{
    const struct vg3_rect bounds = rig->settings.bounds;
    const struct vg3_rect screen = rig->settings.screen;
    const double limit = VGAG3_MAX_COORDINATE + 2.0 * MOST_SHOWN;
    return rig->has_bounds
               ? (struct fine_point){bound_axis(centre.x, screen.w, zoom, bounds.x, bounds.w),
                                     bound_axis(centre.y, screen.h, zoom, bounds.y, bounds.h)}
               : (struct fine_point){clamp(centre.x, -limit, limit),
                                     clamp(centre.y, -limit, limit)};
}

static double within_limits(const struct vg3_camera *settings, double zoom)
{
    return clamp(zoom, MAX(settings->screen.w, settings->screen.h) / (double)MOST_SHOWN,
                 VGAG3_MAX_ZOOM / 1000.0);
}

static double goal_zoom(const struct vg3_camera *settings, const struct target *target,
                        struct fine_point goal)
{
    double zoom = settings->zoom / 1000.0;
    if (settings->min_zoom && target->checksum) {
        const double across = MAX(goal.x - target->low.x, target->high.x - goal.x);
        const double down = MAX(goal.y - target->low.y, target->high.y - goal.y);
        const double fitting = MIN(settings->screen.w / MAX(2 * (across + settings->margin), 1),
                                   settings->screen.h / MAX(2 * (down + settings->margin), 1));
        zoom = clamp(fitting, settings->min_zoom / 1000.0, zoom);
    }
    return within_limits(settings, zoom);
}

/* The lead grows by as much as the dead zone is pushed, so that turning round causes no jump. */
static void push_dead_zone(double target, int dead_zone, int look_ahead, double *anchor,
                           double *lead)
{
    const double pushed = clamp(*anchor, target - dead_zone, target + dead_zone);
    *lead = clamp(*lead + pushed - *anchor, -look_ahead, look_ahead);
    *anchor = pushed;
}

/* It arrives once the rest is less than `near`. */
static double approach(double value, double goal, double kept, double near)
{
    const double rest = (value - goal) * kept;
    return fabs(rest) < near ? goal : goal + rest;
}

bool vg3_camera_advance(const struct rig *rig, const struct vg3_game *game,
                        struct camera_state *state)
{
    const struct vg3_camera *settings = &rig->settings;
    const struct target target = find_target(settings, game, false);
    const bool is_same = target.checksum == state->followed;
    const double move =
        MAX(fabs(target.middle.x - state->target.x), fabs(target.middle.y - state->target.y));
    const bool cuts = target.checksum && (is_same ? move > LONGEST_SMOOTH_MOVE
                                                  : !state->followed || !settings->smoothing);
    struct fine_point goal = state->centre;
    if (target.checksum) {
        if (cuts || !is_same) {
            state->anchor = target.middle;
            state->lead = (struct fine_point){0, 0};
        }
        push_dead_zone(target.middle.x, settings->dead_zone.x, settings->look_ahead.x,
                       &state->anchor.x, &state->lead.x);
        push_dead_zone(target.middle.y, settings->dead_zone.y, settings->look_ahead.y,
                       &state->anchor.y, &state->lead.y);
        state->target = target.middle;
        state->followed = target.checksum;
        goal = (struct fine_point){state->anchor.x + state->lead.x + settings->offset.x,
                                   state->anchor.y + state->lead.y + settings->offset.y};
    }
    const double kept = cuts || !settings->smoothing ? 0 : exp2(-1.0 / settings->smoothing);
    const double zoom = goal_zoom(settings, &target, goal);
    state->zoom = within_limits(settings, approach(state->zoom, zoom, kept, zoom / 2048));
    goal = within_bounds(rig, goal, state->zoom);
    const struct fine_point centre = {approach(state->centre.x, goal.x, kept, 1.0 / 64),
                                      approach(state->centre.y, goal.y, kept, 1.0 / 64)};
    state->centre = within_bounds(rig, centre, state->zoom);
    return !cuts;
}

void vg3_camera_put(const struct rig *rig, struct camera_state *state, struct fine_point corner)
{
    const struct vg3_rect screen = rig->settings.screen;
    state->zoom = within_limits(&rig->settings, rig->settings.zoom / 1000.0);
    const struct fine_point centre = {corner.x + half_of(screen.w, state->zoom),
                                      corner.y + half_of(screen.h, state->zoom)};
    state->centre = within_bounds(rig, centre, state->zoom);
}

static struct view view_at(const struct rig *rig, struct fine_point centre, double zoom,
                           double density)
{
    const struct vg3_rect screen = rig->settings.screen;
    centre = within_bounds(rig, centre, zoom);
    return (struct view){
        .screen = screen,
        .corner = {round_to_scale(centre.x - half_of(screen.w, zoom), zoom * density),
                   round_to_scale(centre.y - half_of(screen.h, zoom), zoom * density)},
        .zoom = zoom,
        .players = rig->settings.players,
        .is_minimap = rig->settings.minimap};
}

struct view vg3_camera_view_of(const struct rig *rig, const struct camera_state *state)
{
    return view_at(rig, state->centre, within_limits(&rig->settings, state->zoom), 1);
}

/* `drawn_lag` is how far the target is drawn behind its place. While the camera keeps up with it,
 * it takes on the same rounding, or the target would jitter on the screen. */
static double lag_of(double move, double target_move, double drawn_lag, double behind)
{
    const bool keeps_up = 2 * move * target_move > target_move * target_move;
    return keeps_up ? drawn_lag + (move - target_move) * behind : move * behind;
}

static bool is_rigid(const struct vg3_camera *settings)
{
    return !(settings->dead_zone.x | settings->dead_zone.y | settings->look_ahead.x |
             settings->look_ahead.y | settings->smoothing);
}

struct view vg3_camera_view_between(const struct rig *rig, const struct vg3_game *game,
                                    const struct camera_state *before,
                                    const struct camera_state *now, int number, double density)
{
    const struct vg3_camera *settings = &rig->settings;
    const double behind = vg3_interpolation_behind(game->host->interpolation);
    const double zoom = within_limits(settings, now->zoom - (now->zoom - before->zoom) * behind);
    vg3_interpolation_select(game->host->interpolation, number, zoom * density);
    struct target drawn = find_target(settings, game, true);
    /* It is drawn from a whole pixel of the picture. */
    drawn.middle.x += round_to_scale(drawn.low.x, zoom * density) - drawn.low.x;
    drawn.middle.y += round_to_scale(drawn.low.y, zoom * density) - drawn.low.y;
    const struct fine_point move = {now->centre.x - before->centre.x,
                                    now->centre.y - before->centre.y};
    struct fine_point centre = now->centre;
    if (drawn.checksum && is_rigid(settings)) {
        centre = (struct fine_point){drawn.middle.x + settings->offset.x,
                                     drawn.middle.y + settings->offset.y};
    } else if (drawn.checksum && drawn.checksum == before->followed) {
        centre.x -= lag_of(move.x, now->target.x - before->target.x, now->target.x - drawn.middle.x,
                           behind);
        centre.y -= lag_of(move.y, now->target.y - before->target.y, now->target.y - drawn.middle.y,
                           behind);
    } else {
        centre.x -= round(move.x * behind * zoom * density) / (zoom * density);
        centre.y -= round(move.y * behind * zoom * density) / (zoom * density);
    }
    struct view view = view_at(rig, centre, zoom, density);
    view.number = number;
    return view;
}
