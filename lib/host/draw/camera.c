#include "host/draw/camera.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/camera_motion.h"
#include "host/draw/own_view.h"

#include <string.h>

/* View 0 needs no record while it only follows one instance. Then this shared variable has the id,
 * or one of the two values below. */
#define FOLLOWED "host.camera"
enum { MOVED_BY_PLAYER = 0, FIXED = -1 };

enum { PLAYER_SPEED = 6 }; /* pixels a step */
enum { MAX_DISTANCE = 65536, MAX_SMOOTHING = 600 };

struct camera {
    const struct vg3_game *game;
    int width, height;
    const struct vg3_level *level; /* or NULL */
    unsigned int views, recorded;  /* a bit for each that exists, and for each with a record */
    bool is_moved_by_player;
    /* Copies of the world's records, with the state of a step earlier. */
    struct view_camera {
        struct rig rig;
        struct camera_state now, before;
    } cameras[VGAG3_VIEWS];
};

static bool has_view(const struct camera *camera, int number)
{
    return number >= 0 && number < VGAG3_VIEWS && camera->views >> number & 1;
}

static bool is_within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static bool is_inside(struct vg3_rect rect, int low, int right, int bottom)
{
    return (rect.w == 0 && rect.h == 0) ||
           (rect.x >= low && rect.y >= low && is_within(rect.w, 1, (int64_t)right - rect.x) &&
            is_within(rect.h, 1, (int64_t)bottom - rect.y));
}

static bool is_distance(struct vg3_point distance, int low)
{
    return is_within(distance.x, low, MAX_DISTANCE) && is_within(distance.y, low, MAX_DISTANCE);
}

/* Returns NULL, or what is wrong. */
static const char *find_mistake(const struct camera *camera, const struct vg3_camera *settings)
{
    const int far = VGAG3_MAX_COORDINATE;
    if (!is_inside(settings->screen, 0, camera->width, camera->height)) {
        return "screen must be a rectangle within the config's width and height";
    }
    if (!is_inside(settings->area, -far, far, far) ||
        !is_inside(settings->bounds, -far, far, far)) {
        return "area and bounds must be rectangles of the world, with a width and a height";
    }
    if (!is_within(settings->zoom, 0, VGAG3_MAX_ZOOM) ||
        !is_within(settings->min_zoom, 0, settings->zoom ? settings->zoom : 1000)) {
        return "zoom is 0..16000, and min_zoom is no higher";
    }
    if (!is_distance(settings->offset, -MAX_DISTANCE) || !is_distance(settings->dead_zone, 0) ||
        !is_distance(settings->look_ahead, 0) || !is_within(settings->margin, 0, MAX_DISTANCE)) {
        return "dead_zone, look_ahead and margin are 0..65536, and its offset is -65536..65536";
    }
    if (!is_within(settings->smoothing, 0, MAX_SMOOTHING)) {
        return "smoothing is 0..600";
    }
    return settings->players >> VGAG3_PLAYERS ? "players are bits, 1 << 0 to 1 << 3" : NULL;
}

static void set_rig(const struct camera *camera, struct rig *rig, const struct vg3_camera *settings)
{
    rig->settings = *settings;
    rig->has_bounds = settings->bounds.w || camera->level;
    if (!settings->bounds.w && camera->level) {
        rig->settings.bounds = VG3_level_info(camera->level)->rect;
    }
    if (!settings->screen.w) {
        rig->settings.screen = (struct vg3_rect){0, 0, camera->width, camera->height};
    }
    rig->settings.zoom = settings->zoom ? settings->zoom : 1000;
}

static struct vg3_camera following(int64_t id)
{
    return (struct vg3_camera){.follow = {id > 0 ? (unsigned int)id : 0}};
}

/* Copies the cameras from the world, which may have been restored since the last time. */
static void read_world(struct camera *camera)
{
    const struct vg3_ofunc *world = camera->game->ofstruct;
    const unsigned int recorded = vg3_recorded_views(world);
    camera->recorded = 0;
    for (int number = 0; recorded >> number; number++) {
        struct camera_record record;
        if (recorded >> number & 1) {
            vg3_camera_record_read(world, number, &record);
            if (!find_mistake(camera, &record.settings)) { /* a save may hold anything */
                set_rig(camera, &camera->cameras[number].rig, &record.settings);
                camera->cameras[number].now = record.state;
                camera->recorded |= 1U << number;
            }
        }
    }
    camera->views = camera->recorded | 1;
    camera->is_moved_by_player = false;
    if (!(camera->recorded & 1)) {
        const int64_t id = VG3_var(world, FOLLOWED);
        const struct vg3_camera settings = following(id);
        set_rig(camera, &camera->cameras[0].rig, &settings);
        camera->is_moved_by_player = id == MOVED_BY_PLAYER && camera->level;
    }
}

/* As read_world. A camera that no step has moved yet is put at its goal. */
static void read_and_place(struct camera *camera)
{
    read_world(camera);
    for (int number = 0; camera->recorded >> number; number++) {
        struct view_camera *own = &camera->cameras[number];
        if (camera->recorded >> number & 1 && !own->now.followed &&
            !vg3_camera_advance(&own->rig, camera->game, &own->now)) {
            own->before = own->now;
        }
    }
}

struct camera *vg3_camera_new(const struct vg3_game *game, int width, int height)
{
    struct camera *camera = allocate_zeroed(sizeof *camera);
    if (camera) {
        *camera = (struct camera){.game = game, .width = width, .height = height, .views = 1};
        vg3_camera_reset(camera);
    }
    return camera;
}

void vg3_camera_free(struct camera *camera)
{
    free(camera);
}

void vg3_camera_set_level(struct camera *camera, const struct vg3_level *level)
{
    camera->level = level;
}

void vg3_camera_reset(struct camera *camera)
{
    struct view_camera *first = &camera->cameras[0];
    set_rig(camera, &first->rig, &(struct vg3_camera){0});
    vg3_camera_put(&first->rig, &first->now, (struct fine_point){0, 0});
}

static int follow(const struct vg3_game *game, int64_t id)
{
    return VG3_var(game->ofstruct, FOLLOWED) == id ? 0 : VG3_var_set(game->ofstruct, FOLLOWED, id);
}

static int remove_camera(struct camera *camera, int number)
{
    struct vg3_ofunc *world = camera->game->ofstruct;
    camera->cameras[number].now.followed = 0;
    if (vg3_recorded_views(world) >> number & 1 &&
        vg3_camera_record_write(world, number, NULL) < 0) {
        return -1;
    }
    if (number > 0) {
        return 0;
    }
    camera->cameras[0].now.zoom = camera->cameras[0].before.zoom = 1;
    return follow(camera->game, MOVED_BY_PLAYER);
}

static bool follows_any(const struct vg3_game *game, const struct vg3_camera *settings)
{
    for (int i = 0; i < VGAG3_MAX_FOLLOWED; i++) {
        if (settings->follow[i] && VG3_ofunc_objlist_find_id(game->ofstruct, settings->follow[i])) {
            return true;
        }
    }
    return false;
}

int vg3_camera_unfollow(struct camera *camera)
{
    const struct vg3_game *game = camera->game;
    int result = 0;
    for (int number = 0; number < VGAG3_VIEWS && result == 0; number++) {
        struct camera_record record = {VG3_camera_of(game, number), {.zoom = 1}};
        if (!follows_any(game, &record.settings)) {
            result = remove_camera(camera, number);
        } else if (vg3_recorded_views(game->ofstruct) >> number & 1) {
            record.settings.area = record.settings.bounds = (struct vg3_rect){0};
            result = vg3_camera_record_write(game->ofstruct, number, &record);
        }
    }
    return result;
}

void vg3_camera_snap(struct camera *camera)
{
    read_and_place(camera);
    if (!(camera->recorded & 1)) {
        vg3_camera_advance(&camera->cameras[0].rig, camera->game, &camera->cameras[0].now);
    }
    for (int number = 0; number < VGAG3_VIEWS; number++) {
        camera->cameras[number].before = camera->cameras[number].now;
    }
}

void vg3_camera_step(struct camera *camera)
{
    const struct vg3_game *game = camera->game;
    read_world(camera);
    for (int number = 0; camera->views >> number; number++) {
        struct view_camera *own = &camera->cameras[number];
        if (!has_view(camera, number)) {
            continue;
        }
        own->before = own->now;
        if (number == 0 && camera->is_moved_by_player) {
            own->now.centre.x += PLAYER_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "left", "right");
            own->now.centre.y += PLAYER_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "up", "down");
        }
        if (!vg3_camera_advance(&own->rig, game, &own->now)) {
            own->before = own->now;
        }
        if (camera->recorded >> number & 1) {
            /* Without memory it stays behind, which is no reason to fail the step. */
            vg3_camera_state_write(game->ofstruct, number, &own->now);
        }
    }
}

int VG3_camera(struct vg3_game *game, int view, const struct vg3_camera *camera)
{
    if (!check_game(game)) {
        return -1;
    }
    struct camera *all = game->host->camera;
    if (!is_within(view, 0, VGAG3_VIEWS - 1)) {
        return FAIL(EINVAL, "there is no view %d; they are 0..%d", view, VGAG3_VIEWS - 1);
    }
    const char *mistake = camera ? find_mistake(all, camera) : NULL;
    if (mistake) {
        return FAIL(EINVAL, "a camera's %s", mistake);
    }
    read_world(all);
    struct view_camera *own = &all->cameras[view];
    if (camera && !has_view(all, view)) {
        own->now = (struct camera_state){0};
    }
    if (camera && !(all->recorded >> view & 1) && !own->now.followed) {
        const struct fine_point corner =
            view == 0 ? vg3_camera_view_of(&own->rig, &own->now).corner : (struct fine_point){0, 0};
        set_rig(all, &own->rig, camera);
        vg3_camera_put(&own->rig, &own->now, corner);
        own->before = own->now;
    }
    const int result = camera ? vg3_camera_record_write(game->ofstruct, view,
                                                        &(struct camera_record){*camera, own->now})
                              : remove_camera(all, view);
    read_and_place(all);
    return result;
}

struct vg3_camera VG3_camera_of(const struct vg3_game *game, int view)
{
    if (!check_game(game) || !is_within(view, 0, VGAG3_VIEWS - 1)) {
        return (struct vg3_camera){0};
    }
    if (!(vg3_recorded_views(game->ofstruct) >> view & 1)) {
        return following(view == 0 ? VG3_var(game->ofstruct, FOLLOWED) : 0);
    }
    struct camera_record record;
    vg3_camera_record_read(game->ofstruct, view, &record);
    return record.settings;
}

int VG3_camera_follow(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    if (!check_game(game)) {
        return -1;
    }
    if (objp && VG3_world_of(objp) != game->ofstruct) {
        return FAIL(EINVAL, "the camera can follow only an instance of this game's world");
    }
    if (!(vg3_recorded_views(game->ofstruct) & 1)) {
        return follow(game, objp ? (int64_t)objp->instanceid : FIXED);
    }
    struct vg3_camera settings = VG3_camera_of(game, 0);
    memset(settings.follow, 0, sizeof settings.follow);
    settings.follow[0] = objp ? objp->instanceid : 0;
    settings.area = (struct vg3_rect){0};
    return VG3_camera(game, 0, &settings);
}

struct camera_state vg3_camera_first_state(const struct camera *camera)
{
    return camera->cameras[0].now;
}

void vg3_camera_roll_back(struct camera *camera, const struct camera_state *first_state)
{
    camera->cameras[0].now = *first_state;
    read_world(camera);
    for (int number = 0; number < VGAG3_VIEWS; number++) {
        camera->cameras[number].before = camera->cameras[number].now;
    }
}

/* Writes a view's rig as this machine shows it, or returns false if it does not. */
static bool find_shown_rig(const struct camera *camera, int number, struct rig *rig)
{
    if (!has_view(camera, number)) {
        return false;
    }
    *rig = camera->cameras[number].rig;
    const struct vg3_host *host = camera->game->host;
    if (!host->is_online) {
        return true;
    }
    const struct vg3_camera *all[VGAG3_VIEWS];
    for (int i = 0; i < VGAG3_VIEWS; i++) {
        all[i] = has_view(camera, i) ? &camera->cameras[i].rig.settings : NULL;
    }
    return vg3_own_view_fit(all, host->seat, number, &rig->settings);
}

bool vg3_camera_view(const struct camera *camera, int number, struct view *view)
{
    struct rig rig;
    if (!find_shown_rig(camera, number, &rig)) {
        return false;
    }
    *view = vg3_camera_view_of(&rig, &camera->cameras[number].now);
    view->number = number;
    return true;
}

bool vg3_camera_shared_view(const struct camera *camera, int number, struct view *view)
{
    if (!has_view(camera, number)) {
        return false;
    }
    *view = vg3_camera_view_of(&camera->cameras[number].rig, &camera->cameras[number].now);
    view->number = number;
    return true;
}

struct view vg3_camera_first_view(const struct camera *camera)
{
    struct view view = {0};
    int number = 0;
    while (number < VGAG3_VIEWS && !vg3_camera_view(camera, number, &view)) {
        number++;
    }
    return view;
}

bool vg3_camera_has_several_views(const struct camera *camera)
{
    return camera->views > 1;
}

int vg3_camera_frame_views(struct camera *camera, double density, struct vg3_point shake,
                           struct view views[VGAG3_VIEWS])
{
    read_and_place(camera);
    int count = 0;
    for (int number = 0; camera->views >> number; number++) {
        const struct view_camera *own = &camera->cameras[number];
        struct rig rig;
        if (find_shown_rig(camera, number, &rig)) {
            struct view *view = &views[count++];
            *view = vg3_camera_view_between(&rig, camera->game, &own->before, &own->now, number,
                                            density);
            if (!view->is_minimap) {
                view->corner.x += shake.x / view->zoom;
                view->corner.y += shake.y / view->zoom;
            }
        }
    }
    return count;
}
