#include "host.h"

/* A shared variable: the id that is followed, or one of these. */
#define FOLLOWED "host.camera"
enum { ROAMING = 0, FIXED = -1 };

enum { ROAM_SPEED = 6 };

/* A level that is smaller than the view lies in its middle. */
static int confine(int place, int view, int start, int length)
{
    return length <= view ? start - (view - length) / 2
                          : SDL_clamp(place, start, start + length - view);
}

static struct vg3_point confined(const struct vg3_game *game, struct vg3_point place)
{
    const struct vg3_config *config = &game->host->config;
    const struct vg3_rect bounds = VG3_game_bounds(game);
    return (struct vg3_point){confine(place.x, config->width, bounds.x, bounds.w),
                              confine(place.y, config->height, bounds.y, bounds.h)};
}

/* Without a level, the world has no edge for a camera that follows. */
static struct vg3_point centred_on(const struct vg3_game *game, struct vg3_rect rect)
{
    const struct vg3_host *host = game->host;
    const struct vg3_point place = {rect.x + rect.w / 2 - host->config.width / 2,
                                    rect.y + rect.h / 2 - host->config.height / 2};
    return host->stage.level ? confined(game, place) : place;
}

static const struct vg3_ofunc_object *followed(const struct vg3_game *game)
{
    const int64_t id = VG3_var(game->ofstruct, FOLLOWED);
    const struct vg3_ofunc_object *objp =
        id > 0 ? VG3_ofunc_objlist_find_id(game->ofstruct, (unsigned int)id) : NULL;
    return objp && VG3_rect_of(objp).w > 0 ? objp : NULL;
}

static int follow(struct vg3_game *game, int64_t id)
{
    return VG3_var(game->ofstruct, FOLLOWED) == id ? 0 : VG3_var_set(game->ofstruct, FOLLOWED, id);
}

int VG3_camera_follow(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    if (!game) {
        return FAIL(IS_NULL("game"));
    }
    if (objp && VG3_world_of(objp) != game->ofstruct) {
        return FAIL(EINVAL, "the camera can follow only an instance of this game's world");
    }
    return follow(game, objp ? (int64_t)objp->instanceid : FIXED);
}

int vg3_camera_release(struct vg3_game *game)
{
    return follow(game, ROAMING);
}

void vg3_camera_home(struct vg3_game *game)
{
    game->host->camera.place = confined(game, (struct vg3_point){0, 0});
}

void vg3_camera_settle(struct vg3_game *game)
{
    struct camera *camera = &game->host->camera;
    const struct vg3_ofunc_object *objp = followed(game);
    if (objp) {
        camera->place = centred_on(game, VG3_rect_of(objp));
    }
    camera->before = camera->place;
}

void vg3_camera_step(struct vg3_game *game)
{
    vg3_camera_settle(game);
    if (game->host->stage.level && VG3_var(game->ofstruct, FOLLOWED) == ROAMING) {
        struct vg3_point place = game->host->camera.place;
        place.x += ROAM_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "left", "right");
        place.y += ROAM_SPEED * VG3_axis(game, VGAG3_ANY_PLAYER, "up", "down");
        game->host->camera.place = confined(game, place);
    }
}

struct vg3_point vg3_camera_between_steps(const struct vg3_game *game)
{
    const struct vg3_host *host = game->host;
    const struct vg3_ofunc_object *objp = followed(game);
    if (objp) {
        /* The same rounding as the instance's own, so that it never trembles. */
        return centred_on(game, vg3_frame_rect_of(&host->frame, objp));
    }
    const struct camera *camera = &host->camera;
    return (struct vg3_point){
        camera->place.x - vg3_frame_yet_to_go(&host->frame, camera->place.x - camera->before.x),
        camera->place.y - vg3_frame_yet_to_go(&host->frame, camera->place.y - camera->before.y)};
}

struct vg3_rect VG3_view(const struct vg3_game *game)
{
    if (!game) {
        return (struct vg3_rect){0};
    }
    const struct vg3_host *host = game->host;
    const struct vg3_point place = host->pen.renderer ? host->pen.view : host->camera.place;
    return (struct vg3_rect){place.x, place.y, host->config.width, host->config.height};
}
