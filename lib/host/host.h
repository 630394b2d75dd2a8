/* The host's own part of a game. None of it is in the world, and none of it decides a step. */
#ifndef VG3_HOST_H
#define VG3_HOST_H

#include "assets.h"
#include "best.h"
#include "camera.h"
#include "devices.h"
#include "draw.h"
#include "effects.h"
#include "fail.h"
#include "frame.h"
#include "game.h"
#include "overlay.h"
#include "sound.h"
#include "stage.h"

struct vg3_host {
    struct vg3_game game;
    struct vg3_config config; /* with its defaults filled in */
    bool stepping, quit;

    struct assets assets;
    struct stage stage;
    struct devices devices;
    struct camera camera;
    struct frame frame;
    struct pen pen;
    struct effects effects;
    struct audio audio;
    struct overlay overlay;
    struct best best;
};

#endif
