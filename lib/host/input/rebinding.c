/* The public calls that change and name the bindings. */
#include "host/input/arguments.h"

const struct vg3_action *VG3_actions(const struct vg3_game *game)
{
    return check_game(game) ? bindings_of(game)->actions : NULL;
}

/* Online, a machine has only player 0's controls, whatever its seat. Returns false if a step is not
 * to change them: it may be rolled back, or it means another seat. */
static bool may_bind(const struct vg3_game *game, int *player)
{
    const struct vg3_host *host = game->host;
    const bool is_own = *player == host->seat;
    if (host->is_online && is_own) {
        *player = 0;
    }
    return may_change_machine(&host->run) &&
           (!host->run.is_shared || is_own || *player == VGAG3_ANY_PLAYER);
}

static int after_change(const struct vg3_game *game, int result)
{
    vg3_devices_rebound(game->host->devices);
    return result;
}

static int find_set(const struct vg3_game *game, int player, const char *action,
                    enum vg3_device device, struct binding_set *set)
{
    *set = (struct binding_set){player, find_action(game, player, action), (int)device};
    if (device == VGAG3_ANY_DEVICE) {
        set->device = ALL;
    }
    return set->action < 0 || (set->device != ALL && check_device(device) < 0) ? -1 : 0;
}

static int restore_defaults(struct vg3_game *game, int player, const char *action,
                            enum vg3_device device)
{
    const bool is_for_all = player == VGAG3_ANY_PLAYER;
    if (!check_game(game) || (!is_for_all && check_player(player) < 0) ||
        (device != VGAG3_ANY_DEVICE && check_device(device) < 0)) {
        return -1;
    }
    const struct binding_set set = {is_for_all ? ALL : player,
                                    action ? find_action(game, 0, action) : ALL,
                                    device == VGAG3_ANY_DEVICE ? ALL : (int)device};
    if (action && set.action < 0) {
        return -1;
    }
    return after_change(game, vg3_bindings_replace(bindings_of(game), set, NULL));
}

int VG3_bind(struct vg3_game *game, int player, const char *action, enum vg3_device device,
             const char *controls)
{
    if (check_game(game) && !may_bind(game, &player)) {
        return 0;
    }
    if (!controls) {
        return restore_defaults(game, player, action, device);
    }
    struct binding_set set;
    if (find_set(game, player, action, device, &set) < 0 || check_device(device) < 0) {
        return -1;
    }
    if (strpbrk(controls, "\r\n")) {
        return FAIL(EINVAL, "action \"%s\": put commas between controls, not line breaks", action);
    }
    return after_change(game, vg3_bindings_replace(bindings_of(game), set, controls));
}

int VG3_bind_next(struct vg3_game *game, int player, const char *action, enum vg3_device device)
{
    if (check_game(game) && !may_bind(game, &player)) {
        return 0;
    }
    struct binding_set set;
    if (!check_game(game) || (action && find_set(game, player, action, device, &set) < 0)) {
        return -1;
    }
    vg3_devices_wait_for_press(game->host->devices, action ? &set : NULL);
    return 0;
}

int VG3_bind_waiting(const struct vg3_game *game)
{
    return check_game(game) && !game->host->run.is_shared &&
           vg3_devices_is_waiting(game->host->devices);
}

const char *VG3_control_name(const struct vg3_game *game, int player, const char *action,
                             enum vg3_device device, int index)
{
    struct binding_set set;
    if (find_set(game, player, action, device, &set) < 0 || game->host->run.is_shared) {
        return "";
    }
    set.player = player = game->host->is_online ? 0 : player;
    const struct binding_list *list = &bindings_of(game)->current;
    if (set.device == ALL) {
        set.device = (int)vg3_devices_last_used(game->host->devices, player);
        set.device = vg3_bindings_control(list, set, 0) < 0 ? ALL : set.device;
    }
    const int control = vg3_bindings_control(list, set, index);
    return control < 0 ? "" : vg3_devices_label(game->host->devices, player, control);
}

const char *VG3_bindings(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return NULL;
    }
    return game->host->run.is_shared ? "" : bindings_of(game)->text;
}

int VG3_bindings_set(struct vg3_game *game, const char *text)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!text) {
        return FAIL(IS_NULL("text"));
    }
    return may_change_machine(&game->host->run)
               ? after_change(game, vg3_bindings_read(bindings_of(game), text))
               : 0;
}
