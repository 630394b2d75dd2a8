#include "sunnyboy.h"

int main(int argc, char **argv)
{
    const struct vg3_config config = sunnyboy_config();
    return VG3_game_main(&config, argc, argv);
}
