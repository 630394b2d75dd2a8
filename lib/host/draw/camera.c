#include "host/draw/camera.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/canvas.h"

/* A shared variable of the world: the id of the followed instance, or one of these. */
#define FOLLOWED "host.camera"
enum { MOVED_BY_PLAYER = 0, FIXED = -1 };

enum { PLAYER_SPEED = 6 }; /* pixels a step */

struct camera {
    const struct vg3_game *game;
    int width, height;
    bool has_bounds;
    struct vg3_rect bounds;
    struct vg3_point position; /* of the view's top left after the last step */
    struct vg3_point before;   /* where it was a step earlier */
};

struct camera *vg3_camera_new(const struct vg3_game *game, int width, int height)
{
    struct camera *camera = allocate_zeroed(sizeof *camera);
    if (camera) {
        *camera = (struct camera){.game = game, .width = width, .height = height};
    }
    return camera;
}

void vg3_camera_free(struct camera *camera)
{
    free(camera);
}

void vg3_camera_set_level(struct camera *camera, const struct vg3_level *level)
{
    camera->has_bounds = level != NULL;
    camera->bounds = VG3_level_info(level)->rect;
}

/* A level that is smaller than the view lies in its middle. */
static int clamp_axis(int position, int view, int start, int length)
{
    return length <= view ? start - (view - length) / 2
                          : SDL_clamp(position, start, start + length - view);
}

static struct vg3_point within_bounds(const struct camera *camera, struct vg3_point position)
{
    if (!camera->has_bounds) {
        return position;
    }
    const struct vg3_rect bounds = camera->bounds;
    return (struct vg3_point){clamp_axis(position.x, camera->width, bounds.x, bounds.w),
                              clamp_axis(position.y, camera->height, bounds.y, bounds.h)};
}

static struct vg3_point centred_on(const struct camera *camera, struct vg3_rect rect)
{
    return within_bounds(camera, (struct vg3_point){rect.x + rect.w / 2 - camera->width / 2,
                                                    rect.y + rect.h / 2 - camera->height / 2});
}

static const struct vg3_ofunc_object *followed(const struct vg3_game *game)
{
    const int64_t id = VG3_var(game->ofstruct, FOLLOWED);
    const struct vg3_ofunc_object *objp =
        id > 0 ? VG3_ofunc_objlist_find_id(game->ofstruct, (unsigned int)id) : NULL;
    return objp && VG3_rect_of(objp).w > 0 ? objp : NULL;
}

static int follow(const struct vg3_game *game, int64_t id)
{
    return VG3_var(game->ofstruct, FOLLOWED) == id ? 0 : VG3_var_set(game->ofstruct, FOLLOWED, id);
}

int VG3_camera_follow(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    if (!check_game(game)) {
        return -1;
    }
    if (objp && VG3_world_of(objp) != game->ofstruct) {
        return FAIL(EINVAL, "the camera can follow only an instance of this game's world");
    }
    return follow(game, objp ? (int64_t)objp->instanceid : FIXED);
}

int vg3_camera_unfollow(struct camera *camera)
{
    return follow(camera->game, MOVED_BY_PLAYER);
}

void vg3_camera_reset(struct camera *camera)
{
    camera->position = within_bounds(camera, (struct vg3_point){0, 0});
}

void vg3_camera_snap(struct camera *camera)
{
    const struct vg3_ofunc_object *objp = followed(camera->game);
    if (objp) {
        camera->position = centred_on(camera, VG3_rect_of(objp));
    }
    camera->before = camera->position;
}

void vg3_camera_step(struct camera *camera)
{
    const struct vg3_game *game = camera->game;
    vg3_camera_snap(camera);
    if (camera->has_bounds && VG3_var(game->ofstruct, FOLLOWED) == MOVED_BY_PLAYER) {
        struct vg3_point position = camera->position;
        position.x += PLAYER_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "left", "right");
        position.y += PLAYER_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "up", "down");
        camera->position = within_bounds(camera, position);
    }
}

struct vg3_point vg3_camera_position(const struct camera *camera)
{
    return camera->position;
}

struct vg3_point vg3_camera_interpolated(const struct camera *camera,
                                         const struct interpolation *interpolation)
{
    const struct vg3_ofunc_object *objp = followed(camera->game);
    if (objp) {
        /* With the same rounding as the instance itself, or that would jitter on the screen. */
        return centred_on(
            camera, vg3_interpolation_rect(interpolation, objp->instanceid, VG3_rect_of(objp)));
    }
    const struct vg3_point now = camera->position;
    return (struct vg3_point){
        now.x - vg3_interpolation_remaining(interpolation, now.x - camera->before.x),
        now.y - vg3_interpolation_remaining(interpolation, now.y - camera->before.y)};
}

struct vg3_rect VG3_view(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return (struct vg3_rect){0};
    }
    if (game->host->canvas->is_drawing) {
        return game->host->canvas->view;
    }
    const struct camera *camera = game->host->camera;
    return (struct vg3_rect){camera->position.x, camera->position.y, camera->width, camera->height};
}
