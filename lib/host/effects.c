#include "host.h"

#include <math.h>

enum { DEFAULT_COUNT = 12, DEFAULT_SPEED = 2000, DEFAULT_LIFE = 30, DEFAULT_SIZE = 2 };
enum { MAX_LIFE = 3600, MAX_SHAKE = 64 };

static const float SHAKE_KEPT_PER_STEP = 0.85F;
static const float FARTHEST_FLIGHT = 1e6F;

float vg3_effects_random(struct effects *effects)
{
    effects->random = effects->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(effects->random >> 40) / (float)(1 << 24);
}

static float between(struct effects *effects, float low, float high)
{
    return low + (high - low) * vg3_effects_random(effects);
}

static int somewhere_along(struct effects *effects, int start, int length)
{
    const int64_t place = start + (int64_t)between(effects, 0, (float)length);
    return (int)SDL_clamp(place, -VGAG3_MAX_COORDINATE, VGAG3_MAX_COORDINATE);
}

void VG3_particles(struct vg3_game *game, struct vg3_rect from, const struct vg3_burst *burst)
{
    if (!game) {
        return;
    }
    struct effects *effects = &game->host->effects;
    const struct vg3_burst how = burst ? *burst : (struct vg3_burst){0};
    const int count = how.count ? SDL_min(how.count, VGAG3_MAX_PARTICLES) : DEFAULT_COUNT;
    const float top_speed = (float)(how.speed ? how.speed : DEFAULT_SPEED) / VGAG3_PIXEL;
    const float spread = how.spread ? (float)how.spread : 180;
    const float life = (float)(how.steps > 0 ? SDL_min(how.steps, MAX_LIFE) : DEFAULT_LIFE);
    const uint32_t color = vg3_with_alpha(how.color ? how.color : WHITE);
    for (int i = 0; i < count; i++) {
        struct particle *particle = &effects->particles[effects->thrown++ % VGAG3_MAX_PARTICLES];
        const float degrees = (float)how.degrees + between(effects, -spread, spread);
        const float speed = between(effects, top_speed / 4, top_speed);
        *particle = (struct particle){
            .born = effects->now,
            .vx = speed * cosf(degrees * (float)M_PI / 180),
            .vy = speed * sinf(degrees * (float)M_PI / 180),
            .gravity = (float)how.gravity / VGAG3_PIXEL,
            .color = color,
            .end_color = how.end_color ? vg3_with_alpha(how.end_color) : color,
            .life = (int)ceilf(between(effects, life / 2, life)),
            .size = how.size > 0 ? SDL_min(how.size, VGAG3_MAX_VIEW) : DEFAULT_SIZE,
        };
        particle->from.x = somewhere_along(effects, from.x, from.w);
        particle->from.y = somewhere_along(effects, from.y, from.h);
    }
}

void VG3_shake(struct vg3_game *game, int pixels)
{
    if (game) {
        struct effects *effects = &game->host->effects;
        effects->shake = fmaxf(effects->shake, (float)SDL_min(pixels, MAX_SHAKE));
    }
}

void vg3_effects_age(struct effects *effects)
{
    effects->now++;
    effects->jolt = (struct vg3_point){0, 0};
    if (effects->shake >= 0.5F) {
        effects->jolt.x = (int)lroundf(between(effects, -effects->shake, effects->shake));
        effects->jolt.y = (int)lroundf(between(effects, -effects->shake, effects->shake));
        effects->shake *= SHAKE_KEPT_PER_STEP;
    }
}

void vg3_effects_clear(struct effects *effects)
{
    effects->thrown = 0;
    effects->shake = 0;
    effects->jolt = (struct vg3_point){0, 0};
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

static int flight(float pixels)
{
    return (int)floorf(SDL_clamp(pixels, -FARTHEST_FLIGHT, FARTHEST_FLIGHT));
}

void vg3_effects_draw(struct vg3_game *game)
{
    const struct effects *effects = &game->host->effects;
    const float phase = 1 - (float)game->host->frame.behind / WHOLE_STEP;
    const size_t count = SDL_min(effects->thrown, VGAG3_MAX_PARTICLES);
    for (size_t i = effects->thrown - count; i < effects->thrown; i++) {
        const struct particle *particle = &effects->particles[i % VGAG3_MAX_PARTICLES];
        const float age = (float)(effects->now - particle->born) + phase;
        const float spent = age / (float)particle->life;
        if (spent >= 1) {
            continue;
        }
        /* It slows evenly, to a stop at the end of its life. */
        const float way = age * (1 - spent / 2);
        const float fall = particle->gravity * age * age / 2;
        const int size = (int)ceilf((float)particle->size * (1 - spent * spent));
        const struct vg3_rect rect = {
            particle->from.x + flight(particle->vx * way) - size / 2,
            particle->from.y + flight(particle->vy * way + fall) - size / 2, size, size};
        const uint32_t color = blend(particle->color, particle->end_color, spent);
        VG3_draw_box(game, rect, VG3_fade(color, (int)((1 - spent) * 300), 100));
    }
}
