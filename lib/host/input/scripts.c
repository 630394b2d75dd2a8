/* The public calls with which tests and scripts play. */
#include "host/input/arguments.h"
#include "host/input/strength.h"

int VG3_script_strength(struct vg3_game *game, int player, const char *action, int strength)
{
    const int position = find_action(game, player, action);
    if (position < 0) {
        return -1;
    }
    if (strength < 0 || strength > VGAG3_FULL) {
        return FAIL(EINVAL, "a strength is 0..%d, not %d", VGAG3_FULL, strength);
    }
    vg3_devices_script(game->host->devices, player, position, strength);
    return 0;
}

int VG3_script_hold(struct vg3_game *game, int player, const char *action, int down)
{
    return VG3_script_strength(game, player, action, down ? VGAG3_FULL : 0);
}

int VG3_script_stick(struct vg3_game *game, int player, const char *left, const char *right,
                     const char *up, const char *down, struct vg3_point vector)
{
    const char *const names[DIRECTIONS] = {left, right, up, down};
    int actions[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        actions[i] = find_action(game, player, names[i]);
        if (actions[i] < 0) {
            return -1;
        }
    }
    while (VG3_length(vector.x, vector.y) > LONGEST_VECTOR) {
        vector = (struct vg3_point){vector.x / 2, vector.y / 2};
    }
    vector = at_most_full(vector);
    const int strengths[DIRECTIONS] = {-vector.x, vector.x, -vector.y, vector.y};
    for (int i = 0; i < DIRECTIONS; i++) {
        vg3_devices_script(game->host->devices, player, actions[i], MAX(strengths[i], 0));
    }
    return 0;
}

int VG3_script_control(struct vg3_game *game, int player, enum vg3_device device,
                       const char *control, int down)
{
    if (!check_game(game) || check_player(player) < 0 || check_device(device) < 0) {
        return -1;
    }
    if (!control) {
        return FAIL(IS_NULL("control"));
    }
    const int number = vg3_control_named(device, control);
    if (number < 0) {
        return -1;
    }
    vg3_devices_press(game->host->devices, player, number, down != 0);
    return 0;
}

int VG3_script_point(struct vg3_game *game, struct vg3_point point)
{
    if (!check_game(game)) {
        return -1;
    }
    vg3_pointers_put_mouse(vg3_devices_pointers(game->host->devices),
                           (struct pointer_place){point, true});
    return 0;
}

int VG3_script_pointer(struct vg3_game *game, int player, struct vg3_point point, int on_screen)
{
    if (!check_game(game) || check_player(player) < 0) {
        return -1;
    }
    vg3_pointers_put(vg3_devices_pointers(game->host->devices), player,
                     (struct pointer_place){point, !on_screen});
    return 0;
}
