/* The frame benchmark as a game's page, which frames.mjs times. It shows one scene for ever. */
#include "../frame.h"
#include "host/platform/page_web.h"

#include <stdio.h>

static bool (*plain_frame)(void);

bool end_frame(void)
{
    return true;
}

static void call_frame(void)
{
    plain_frame();
}

static void do_nothing(void)
{
}

void run_frames(bool (*frame)(void))
{
    plain_frame = frame;
    vg3_page_run(call_frame, do_nothing);
}

/* A page passes on only a game's options, so `?code=WAY,KIND,COUNT` names the scene. */
int main(int argc, char **argv)
{
    static void (*const ways[])(const struct scene *) = {play_with_callbacks, play_declared,
                                                         play_plain, play_plain_batched};
    static struct scene scene;
    unsigned int way, kind;
    /* NOLINTNEXTLINE(cert-err34-c): only frames.mjs writes the numbers */
    if (argc != 2 || sscanf(argv[1], "--code=%u,%u,%d", &way, &kind, &scene.count) != 3 ||
        way >= COUNT(ways) || kind >= MAP) {
        die("the address must name a scene");
    }
    scene.kind = (enum scene_kind)kind;
    ways[way](&scene);
    return 0;
}
