#include "host/draw/effects.h"

#include "host/base/allocate.h"
#include "host/base/cosmetic_random.h"
#include "host/base/host.h"
#include "host/base/pi.h"
#include "host/draw/canvas.h"

#include <SDL.h>
#include <math.h>

enum { DEFAULT_COUNT = 12, DEFAULT_SPEED = 2000, DEFAULT_LIFE = 30, DEFAULT_SIZE = 2 };
enum { MAX_LIFE = 3600, MAX_SHAKE = 64 };

static const float SHAKE_KEPT_PER_STEP = 0.85F;
static const float MAX_DISTANCE = 1e6F;

/* Its place is worked out from its age when it is drawn, so a step costs nothing. */
struct particle {
    uint64_t born;
    struct vg3_point from;
    float vx, vy, gravity;
    uint32_t color, end_color;
    int life, size;
};

struct effects {
    uint64_t now; /* steps so far; unlike the world's count, it never goes back */
    uint64_t random;
    struct particle particles[VGAG3_MAX_PARTICLES];
    size_t spawned;                /* so far; the array is a ring that holds the newest */
    float shake;                   /* its strength in pixels */
    struct vg3_point shake_offset; /* of the view in this step */
    int shake_lost;                /* the percentage that the player has turned off */
};

struct effects *vg3_effects_new(void)
{
    return allocate_zeroed(sizeof(struct effects));
}

void vg3_effects_free(struct effects *effects)
{
    free(effects);
}

static float random_between(struct effects *effects, float low, float high)
{
    return low + (high - low) * cosmetic_random(&effects->random);
}

static int random_along(struct effects *effects, int start, int length)
{
    const int64_t place = start + (int64_t)random_between(effects, 0, (float)length);
    return (int)SDL_clamp(place, -VGAG3_MAX_COORDINATE, VGAG3_MAX_COORDINATE);
}

void VG3_particles(struct vg3_game *game, struct vg3_rect from, const struct vg3_burst *burst)
{
    if (!check_game(game)) {
        return;
    }
    struct effects *effects = game->host->effects;
    const struct vg3_burst how = burst ? *burst : (struct vg3_burst){0};
    if (!is_new_effect(&game->host->run, (struct effect){EFFECT_BURST, .look = how.color,
                                                         .place = {from.x, from.y}})) {
        return;
    }
    const int count = how.count ? SDL_min(how.count, VGAG3_MAX_PARTICLES) : DEFAULT_COUNT;
    const float top_speed = (float)(how.speed ? how.speed : DEFAULT_SPEED) / VGAG3_PIXEL;
    const float spread = how.spread ? (float)how.spread : 180;
    const float life = (float)(how.steps > 0 ? SDL_min(how.steps, MAX_LIFE) : DEFAULT_LIFE);
    const uint32_t color = with_alpha(how.color ? how.color : WHITE);
    for (int i = 0; i < count; i++) {
        struct particle *particle = &effects->particles[effects->spawned++ % VGAG3_MAX_PARTICLES];
        const float degrees = (float)how.degrees + random_between(effects, -spread, spread);
        const float speed = random_between(effects, top_speed / 4, top_speed);
        *particle = (struct particle){
            .born = effects->now,
            .vx = speed * cosf(degrees * (float)PI / 180),
            .vy = speed * sinf(degrees * (float)PI / 180),
            .gravity = (float)how.gravity / VGAG3_PIXEL,
            .color = color,
            .end_color = how.end_color ? with_alpha(how.end_color) : color,
            .life = (int)ceilf(random_between(effects, life / 2, life)),
            .size = how.size > 0 ? SDL_min(how.size, VGAG3_MAX_VIEW) : DEFAULT_SIZE,
        };
        particle->from.x = random_along(effects, from.x, from.w);
        particle->from.y = random_along(effects, from.y, from.h);
    }
}

void VG3_shake(struct vg3_game *game, int pixels)
{
    if (check_game(game) &&
        is_new_effect(&game->host->run, (struct effect){EFFECT_SHAKE, .look = (uint32_t)pixels})) {
        struct effects *effects = game->host->effects;
        effects->shake = fmaxf(effects->shake, (float)SDL_min(pixels, MAX_SHAKE));
    }
}

void vg3_effects_begin_step(struct effects *effects)
{
    effects->now++;
    effects->shake_offset = (struct vg3_point){0, 0};
    if (effects->shake >= 0.5F) {
        effects->shake_offset.x =
            (int)lroundf(random_between(effects, -effects->shake, effects->shake));
        effects->shake_offset.y =
            (int)lroundf(random_between(effects, -effects->shake, effects->shake));
        effects->shake *= SHAKE_KEPT_PER_STEP;
    }
}

void vg3_effects_clear(struct effects *effects)
{
    effects->spawned = 0;
    effects->shake = 0;
    effects->shake_offset = (struct vg3_point){0, 0};
}

struct vg3_point vg3_effects_shake_offset(const struct effects *effects)
{
    const int percent = 100 - effects->shake_lost;
    return (struct vg3_point){effects->shake_offset.x * percent / 100,
                              effects->shake_offset.y * percent / 100};
}

void vg3_effects_set_shake_percent(struct effects *effects, int percent)
{
    effects->shake_lost = 100 - percent;
}

static uint32_t blend(uint32_t from, uint32_t to, float part)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const float start = (float)(from >> shift & 0xff);
        color |= (uint32_t)(start + ((float)(to >> shift & 0xff) - start) * part) << shift;
    }
    return color;
}

static float within_reach(float pixels)
{
    return SDL_clamp(pixels, -MAX_DISTANCE, MAX_DISTANCE);
}

void vg3_effects_draw(const struct effects *effects, struct vg3_game *game, float phase)
{
    struct canvas *canvas = game->host->canvas;
    const size_t count = SDL_min(effects->spawned, VGAG3_MAX_PARTICLES);
    for (size_t i = effects->spawned - count; i < effects->spawned; i++) {
        const struct particle *particle = &effects->particles[i % VGAG3_MAX_PARTICLES];
        const float age = (float)(effects->now - particle->born) + phase;
        const float spent = age / (float)particle->life;
        if (spent >= 1) {
            continue;
        }
        /* It slows evenly, to a stop at the end of its life. */
        const float travel = age * (1 - spent / 2);
        const float fall = particle->gravity * age * age / 2;
        const int size = (int)ceilf((float)particle->size * (1 - spent * spent));
        const SDL_FPoint way = {within_reach(particle->vx * travel),
                                within_reach(particle->vy * travel + fall)};
        const SDL_FPoint whole = {floorf(way.x), floorf(way.y)};
        const struct vg3_rect rect = {particle->from.x + (int)whole.x - size / 2,
                                      particle->from.y + (int)whole.y - size / 2, size, size};
        if (canvas->batch.scale > 1) {
            vg3_canvas_set_coordinates(canvas, false,
                                       (struct fine_point){way.x - whole.x, way.y - whole.y});
        }
        const uint32_t color = blend(particle->color, particle->end_color, spent);
        VG3_draw_box(game, rect, VG3_fade(color, (int)((1 - spent) * 300), 100));
    }
}
