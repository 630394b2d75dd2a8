/* The scenes of the frame benchmark, which the host and plain SDL both show. */
#ifndef BENCH_FRAME_H
#define BENCH_FRAME_H

#include "measure.h"

enum { WIDTH = 1280, HEIGHT = 720 };
enum { SPRITE_SIZE = 8, TINTS = 8 };
enum { LETTERS_A_LINE = 50, LETTER_WIDTH = 6, LETTER_HEIGHT = 10 };
enum { SHAPE_SIZE = 12 };
enum { PARTICLE_SIZE = 4, PARTICLE_LIFE = 64 };
enum { TILE_SIZE = 16, SHEET_COLUMNS = 8, MAP_COLUMNS = 256, MAP_ROWS = 64, LAYERS = 4 };
enum { SCROLL_SPEED = 3 };

/* It makes LETTERS_A_LINE letters, none of them a space. */
#define LINE_FORMAT "Line-%05d-of-the-text,-as-it-reads-in-frame-%05d"
#define SHEET_FILE "sheet.bmp"
#define MAP_FILE "map.tmx"

enum scene_kind { SPRITES, TEXT, SHAPES, PARTICLES, MAP };
enum shape_kind { BOX, OUTLINE, DISC, LINE, SHAPE_KINDS };

struct scene {
    const char *name;
    enum scene_kind kind;
    int count;       /* of sprites, letters, shapes or particles */
    int out_of_view; /* more objects, which stand still */
};

/* Where a sprite, a line of text or a shape starts. */
struct thing {
    int x, y;
    int vx, vy; /* in 1/1000 pixel a step */
};

extern const uint32_t tints[TINTS];

struct thing thing_at(int number);

void fill_sprite(uint32_t pixels[SPRITE_SIZE * SPRITE_SIZE]);

/* All are thrown at first, and then each is replaced before its life ends. */
static inline int particles_thrown(int count, int step)
{
    return step == 0 ? count : count / (PARTICLE_LIFE / 2);
}

/* Returns a cell's tile from 1 on, or 0 for none. The lowest layer is full, the others half so. */
int tile_at(int layer, int column, int row);

/* The share of the camera's movement that a layer follows. */
double parallax_of(int layer);

/* Is called in each frame. It waits as for the display, and returns false once enough frames have
 * been timed. */
bool end_frame(void);

/* The main loop for plain SDL: calls `frame` until it returns false. */
void run_frames(bool (*frame)(void));

/* Each shows a scene in a window until `end_frame` returns false. */
void play_with_callbacks(const struct scene *chosen);
void play_declared(const struct scene *chosen);
void play_plain(const struct scene *scene);
void play_plain_batched(const struct scene *scene);

#endif
