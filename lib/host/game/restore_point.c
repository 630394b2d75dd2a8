#include "host/game/restore_point.h"

#include "host/base/host.h"
#include "host/draw/camera.h"
#include "host/game/current_level.h"

int vg3_restore_point_take(struct restore_point *point, struct vg3_game *game)
{
    *point = (struct restore_point){VG3_checkpoint(game->ofstruct, point->world), game->input,
                                    vg3_camera_first_state(game->host->camera),
                                    vg3_music_named(game->host->music)};
    return point->world ? 0 : -1;
}

int vg3_restore_point_return(const struct restore_point *point, struct vg3_game *game,
                             struct effect_log *effects, uint64_t step)
{
    struct vg3_host *host = game->host;
    vg3_effect_log_roll_back(effects, step);
    /* An `f_free` or an `f_load` may run. */
    host->run = (struct step_run){
        .is_shared = true, .is_guess = true, .is_repeat = true, .effects = effects};
    const int result = VG3_roll_back(game->ofstruct, game, point->world) < 0
                           ? -1
                           : vg3_current_level_follow_world(host->current_level);
    host->run = (struct step_run){0};
    game->input = point->input;
    vg3_camera_roll_back(host->camera, &point->first_camera);
    vg3_music_set_named(host->music, point->music);
    return result;
}

void vg3_restore_point_free(struct restore_point *point)
{
    VG3_checkpoint_free(point->world);
    point->world = NULL;
}
