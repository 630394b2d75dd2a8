/* What is in the scenes of the frame benchmark. */
#include "frame.h"

const uint32_t tints[TINTS] = {0xffe8705a, 0xfff0b84c, 0xff8cc860, 0xff50c0b0,
                               0xff5c9ce8, 0xffa080e0, 0xffe078b0, 0xffa0a8b8};

struct thing thing_at(int number)
{
    uint64_t random = mix_bits((uint64_t)number);
    struct thing thing;
    thing.x = random_in(&random, 0, WIDTH - SHAPE_SIZE);
    thing.y = random_in(&random, 0, HEIGHT - SHAPE_SIZE);
    thing.vx = random_in(&random, -4000, 4000);
    thing.vy = random_in(&random, -4000, 4000);
    return thing;
}

void fill_sprite(uint32_t pixels[SPRITE_SIZE * SPRITE_SIZE])
{
    for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE; i++) {
        const int x = 2 * (i % SPRITE_SIZE) + 1 - SPRITE_SIZE;
        const int y = 2 * (i / SPRITE_SIZE) + 1 - SPRITE_SIZE;
        pixels[i] = x * x + y * y < SPRITE_SIZE * SPRITE_SIZE ? 0xffffffff : 0;
    }
}

int tile_at(int layer, int column, int row)
{
    uint64_t random =
        mix_bits(((uint64_t)layer * MAP_ROWS + (uint64_t)row) * MAP_COLUMNS + (uint64_t)column);
    const int tile = random_in(&random, 1, SHEET_COLUMNS * SHEET_COLUMNS);
    return layer == 0 || random_in(&random, 0, 1) ? tile : 0;
}

double parallax_of(int layer)
{
    return (layer + 1.0) / LAYERS;
}
