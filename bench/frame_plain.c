/* The scenes of the frame benchmark as one would write them on SDL alone: arrays and a loop. */
#include "frame.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum { BATCH = 1024, FONT_COLUMNS = 16, FONT_ROWS = 6 };

struct body {
    float x, y, vx, vy;
};

struct particle {
    struct body body;
    int age, life;
};

static SDL_Renderer *renderer;
static SDL_Texture *texture;
static struct body *bodies;
static struct particle *particles;
static uint8_t tiles[LAYERS][MAP_ROWS][MAP_COLUMNS];
static int count, frame;
static void (*draw_scene)(void);

static SDL_Color color_of(int number)
{
    const uint32_t tint = tints[number % TINTS];
    return (SDL_Color){(Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint, SDL_ALPHA_OPAQUE};
}

static void bounce(struct body *body)
{
    body->x += body->vx;
    body->y += body->vy;
    if (body->x < 0 || body->x > WIDTH - SPRITE_SIZE) {
        body->vx = -body->vx;
    }
    if (body->y < 0 || body->y > HEIGHT - SPRITE_SIZE) {
        body->vy = -body->vy;
    }
}

static void draw_sprites(void)
{
    for (int i = 0; i < count; i++) {
        bounce(&bodies[i]);
        const SDL_Color color = color_of(i);
        const SDL_Rect target = {(int)bodies[i].x, (int)bodies[i].y, SPRITE_SIZE, SPRITE_SIZE};
        SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
        SDL_RenderCopy(renderer, texture, NULL, &target);
    }
}

static void draw_sprites_in_batches(void)
{
    static SDL_Vertex vertices[BATCH][4];
    static int indices[6 * BATCH];
    for (int i = 0; frame == 0 && i < 6 * BATCH; i++) {
        indices[i] = i / 6 * 4 + (const int[]){0, 1, 2, 0, 2, 3}[i % 6];
    }
    for (int first = 0; first < count; first += BATCH) {
        const int size = SDL_min(BATCH, count - first);
        for (int i = 0; i < size; i++) {
            bounce(&bodies[first + i]);
            const SDL_Color color = color_of(first + i);
            const float x = bodies[first + i].x, y = bodies[first + i].y;
            vertices[i][0] = (SDL_Vertex){{x, y}, color, {0, 0}};
            vertices[i][1] = (SDL_Vertex){{x + SPRITE_SIZE, y}, color, {1, 0}};
            vertices[i][2] = (SDL_Vertex){{x + SPRITE_SIZE, y + SPRITE_SIZE}, color, {1, 1}};
            vertices[i][3] = (SDL_Vertex){{x, y + SPRITE_SIZE}, color, {0, 1}};
        }
        SDL_RenderGeometry(renderer, texture, vertices[0], 4 * size, indices, 6 * size);
    }
}

static void draw_text(void)
{
    for (int i = 0; i < count / LETTERS_A_LINE; i++) {
        char text[2 * LETTERS_A_LINE];
        snprintf(text, sizeof text, LINE_FORMAT, i, frame);
        const SDL_Color color = color_of(i);
        SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
        SDL_Rect target = {(int)bodies[i].x % (WIDTH - LETTERS_A_LINE * LETTER_WIDTH),
                           (int)bodies[i].y, LETTER_WIDTH, LETTER_HEIGHT};
        for (const char *letter = text; *letter; letter++, target.x += LETTER_WIDTH) {
            const SDL_Rect source = {(*letter - ' ') % FONT_COLUMNS * LETTER_WIDTH,
                                     (*letter - ' ') / FONT_COLUMNS * LETTER_HEIGHT, LETTER_WIDTH,
                                     LETTER_HEIGHT};
            SDL_RenderCopy(renderer, texture, &source, &target);
        }
    }
}

/* SDL has no disc, so it is a box for each row. */
static void draw_disc(SDL_Rect rect)
{
    SDL_Rect rows[SHAPE_SIZE];
    for (int row = 0; row < rect.h; row++) {
        const float height = (float)(2 * row + 1) / (float)rect.h - 1;
        const int inset = (int)((1 - sqrtf(1 - height * height)) * (float)rect.w / 2 + 0.5F);
        rows[row] = (SDL_Rect){rect.x + inset, rect.y + row, rect.w - 2 * inset, 1};
    }
    SDL_RenderFillRects(renderer, rows, rect.h);
}

static void draw_shapes(void)
{
    for (int i = 0; i < count; i++) {
        const SDL_Color color = color_of(i);
        const SDL_Rect rect = {(int)bodies[i].x, (int)bodies[i].y, SHAPE_SIZE, SHAPE_SIZE};
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        if (i % SHAPE_KINDS == BOX) {
            SDL_RenderFillRect(renderer, &rect);
        } else if (i % SHAPE_KINDS == OUTLINE) {
            SDL_RenderDrawRect(renderer, &rect);
        } else if (i % SHAPE_KINDS == DISC) {
            draw_disc(rect);
        } else {
            SDL_RenderDrawLine(renderer, rect.x, rect.y, rect.x + (int)(5 * bodies[i].vx),
                               rect.y + (int)(5 * bodies[i].vy));
        }
    }
}

static void throw_particles(void)
{
    static uint64_t random;
    static int next;
    for (int i = 0; i < particles_thrown(count, frame); i++, next = (next + 1) % count) {
        const float angle = (float)random_in(&random, 0, 6283) / 1000;
        const float speed = (float)random_in(&random, 500, 2000) / 1000;
        struct particle *particle = &particles[next];
        *particle = (struct particle){{.vx = speed * cosf(angle), .vy = speed * sinf(angle)},
                                      .life = random_in(&random, PARTICLE_LIFE / 2, PARTICLE_LIFE)};
        particle->body.x = (float)random_in(&random, 100, WIDTH - 100);
        particle->body.y = (float)random_in(&random, 100, HEIGHT - 100);
    }
}

static Uint8 between(int from, int to, float part)
{
    return (Uint8)((float)from + (float)(to - from) * part);
}

static void draw_particles(void)
{
    throw_particles();
    const SDL_Color from = color_of(0), to = color_of(1);
    for (struct particle *particle = particles; particle < particles + count; particle++) {
        if (particle->age >= particle->life) {
            continue;
        }
        struct body *body = &particle->body;
        body->x += body->vx;
        body->y += body->vy += 0.02F;
        const float spent = (float)particle->age++ / (float)particle->life;
        SDL_SetRenderDrawColor(renderer, between(from.r, to.r, spent), between(from.g, to.g, spent),
                               between(from.b, to.b, spent), between(255, 0, spent));
        SDL_RenderFillRectF(renderer, &(SDL_FRect){body->x, body->y, PARTICLE_SIZE, PARTICLE_SIZE});
    }
}

static void draw_map(void)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        const int left = (int)(frame * SCROLL_SPEED * parallax_of(layer));
        for (int row = 0; row * TILE_SIZE < HEIGHT; row++) {
            for (int column = left / TILE_SIZE; column * TILE_SIZE < left + WIDTH; column++) {
                const int tile = tiles[layer][row][column] - 1;
                if (tile >= 0) {
                    const SDL_Rect source = {tile % SHEET_COLUMNS * TILE_SIZE,
                                             tile / SHEET_COLUMNS * TILE_SIZE, TILE_SIZE,
                                             TILE_SIZE};
                    const SDL_Rect target = {column * TILE_SIZE - left, row * TILE_SIZE, TILE_SIZE,
                                             TILE_SIZE};
                    SDL_RenderCopy(renderer, texture, &source, &target);
                }
            }
        }
    }
}

/* The font is blank, as its pixels cost no time here. */
static SDL_Surface *picture_for(enum scene_kind kind)
{
    if (kind == MAP) {
        return SDL_LoadBMP(SHEET_FILE);
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, kind == TEXT ? FONT_COLUMNS * LETTER_WIDTH : SPRITE_SIZE,
        kind == TEXT ? FONT_ROWS * LETTER_HEIGHT : SPRITE_SIZE, 32, SDL_PIXELFORMAT_ARGB8888);
    if (surface && kind != TEXT) {
        fill_sprite(surface->pixels);
    }
    return surface;
}

static void fill_arrays(void)
{
    bodies = allocate((size_t)count, sizeof *bodies);
    particles = allocate((size_t)count, sizeof *particles);
    for (int i = 0; i < count; i++) {
        const struct thing thing = thing_at(i);
        bodies[i] = (struct body){(float)thing.x, (float)thing.y, (float)thing.vx / 1000,
                                  (float)thing.vy / 1000};
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int i = 0; i < MAP_ROWS * MAP_COLUMNS; i++) {
            const int column = i % MAP_COLUMNS, row = i / MAP_COLUMNS;
            tiles[layer][row][column] = (uint8_t)tile_at(layer, column, row);
        }
    }
}

static bool show_frame(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
    }
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    draw_scene();
    const bool goes_on = end_frame();
    SDL_RenderPresent(renderer);
    frame++;
    return goes_on;
}

/* The process ends afterwards, so nothing is freed. */
static void play(const struct scene *scene, void (*draw)(void))
{
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("frame", 0, 0, WIDTH, HEIGHT, 0) : NULL;
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    texture = renderer ? SDL_CreateTextureFromSurface(renderer, picture_for(scene->kind)) : NULL;
    if (!texture) {
        die("cannot draw: %s", SDL_GetError());
    }
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    count = scene->count;
    fill_arrays();
    draw_scene = draw;
    run_frames(show_frame);
}

void play_plain(const struct scene *scene)
{
    static void (*const drawings[])(void) = {[SPRITES] = draw_sprites,
                                             [TEXT] = draw_text,
                                             [SHAPES] = draw_shapes,
                                             [PARTICLES] = draw_particles,
                                             [MAP] = draw_map};
    play(scene, drawings[scene->kind]);
}

void play_plain_batched(const struct scene *scene)
{
    play(scene, draw_sprites_in_batches);
}
