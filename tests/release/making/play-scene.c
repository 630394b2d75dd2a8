/* `vg3obj run` with a script for programs/scene.c. At step 200 it writes scene.snapshot and
 * scene-call.save. In a window it also rewinds, saves, loads and has the plug-in reloaded. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <vg3obj-host.h>
#include <vg3obj-host/session.h>

static void send_key(Uint32 type, SDL_Keycode key)
{
    const SDL_Keysym symbol = {.scancode = SDL_GetScancodeFromKey(key), .sym = key};
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym = symbol}});
}

static void press_keys(struct vg3_game *game)
{
    static int frame;
    frame++;
    if (frame == 60 || frame == 85) {
        send_key(frame == 60 ? SDL_KEYDOWN : SDL_KEYUP, SDLK_BACKSPACE);
    } else if (frame == 130 || frame == 190) {
        send_key(SDL_KEYDOWN, frame == 130 ? SDLK_F5 : SDLK_F9);
        send_key(SDL_KEYUP, frame == 130 ? SDLK_F5 : SDLK_F9);
    } else if (frame == 220 && rename("next.so", "scene.so") < 0) {
        abort();
    } else if (frame == 300) {
        VG3_game_quit(game);
    }
}

static void write_world(struct vg3_ofunc *world)
{
    struct vg3_snapshot snapshot = {0};
    FILE *file = fopen("scene.snapshot", "wb");
    if (!file || VG3_snapshot(world, &snapshot) < 0 ||
        fwrite(snapshot.bytes, snapshot.size, 1, file) != 1 || fclose(file) != 0 ||
        VG3_save(world, "scene-call.save") < 0) {
        abort();
    }
    VG3_snapshot_free(&snapshot);
}

static void script(struct vg3_game *game)
{
    const int step = (int)VG3_step_count(game->ofstruct);
    VG3_script_hold(game, 0, "right", step < 140 || (step > 160 && step < 230));
    VG3_script_hold(game, 0, "left", step > 240 && step < 400);
    VG3_script_hold(game, 0, "jump", step == 100 || step == 192);
    VG3_script_hold(game, 0, "down", step == 152);
    VG3_script_hold(game, 1, "fire", step % 90 < 3);
    VG3_script_point(game, (struct vg3_point){step / 30, -step / 45});
    if (step == 200) {
        write_world(game->ofstruct);
    }
}

int main(int argc, char **argv)
{
    const struct vg3_config config = {
        .name = "vg3obj", .level_operand = 1, .f_script = script, .f_hud = press_keys};
    return VG3_game_main(&config, argc, argv);
}
