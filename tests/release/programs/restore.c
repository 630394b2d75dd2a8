/* restore snapshot|save FILE: puts a world of scene.c in the file's state through the library's own
 * calls, and runs 301 steps. */
#include <stdio.h>
#include <string.h>
#include <vg3obj-host.h>
#include <vg3obj-host/session.h>

vg3_pluginfunc vg3_plugin_scene;

static int restore(struct vg3_game *game, const char *path)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        return -1;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return VG3_restore(game->ofstruct, game, bytes, size);
}

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_scene, NULL};
    struct vg3_game *game = VG3_game_new(&(struct vg3_config){.plugins = plugins});
    if (!game || argc != 3 ||
        (strcmp(argv[1], "save") == 0 ? VG3_load(game->ofstruct, game, argv[2])
                                      : restore(game, argv[2])) < 0 ||
        VG3_game_run(game, 301) < 0) {
        char text[512];
        VG3_errmsg(text, sizeof text);
        fprintf(stderr, "%s\n", text);
        return 1;
    }
    VG3_game_free(game);
    return 0;
}
