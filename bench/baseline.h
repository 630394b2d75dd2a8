/* A scene's game loop for the baselines: flat arrays, and no allocation after the start. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "baseline_move.h"

static void spawn_body(struct baseline *baseline, uint32_t number)
{
    const struct thing *thing = &baseline->scene->things[number];
    struct body *body = &baseline->bodies[number];
    *body = (struct body){.mover = start_of(thing, baseline->rules),
                          .spawn_number = baseline->spawn_count++,
                          .kind = (uint8_t)thing->kind,
                          .behaviour = (uint8_t)behaviour_of(baseline->scene, number),
                          .alive = true};
    if (baseline->layer_of[body->kind]) {
        layer_add(baseline->layer_of[body->kind], body);
    }
    if (body->behaviour != WALL) {
        baseline->running[baseline->running_count++] = body;
    }
}

static int layer_number(const struct kind *kind, const struct tuning *tuning)
{
    if (kind->behaviour == SHOT) {
        return SHOT_LAYER;
    }
    return kind->behaviour == WALL && tuning->settings[WALLS_APART] ? WALL_LAYER : MOVER_LAYER;
}

static void make_layers(struct baseline *baseline, const struct tuning *tuning)
{
    const struct scene *scene = baseline->scene;
    int population[LAYERS] = {0};
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        population[layer_number(&scene->kinds[scene->things[i].kind], tuning)]++;
    }
    if (scene->search_count == 0 || baseline->scan_shots) {
        population[SHOT_LAYER] = 0;
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        baseline->layers[layer] =
            population[layer] ? layer_new(baseline, tuning, population[layer]) : NULL;
    }
    for (int kind = 0; kind < scene->kind_count; kind++) {
        int layer = layer_number(&scene->kinds[kind], tuning);
        baseline->layer_of[kind] = baseline->layers[layer];
        for (int seeker = 0; seeker < scene->kind_count; seeker++) {
            baseline->looks_in[seeker] |= (scene->kinds[seeker].meets >> kind & 1) << layer;
        }
    }
}

static void *baseline_start(const struct scene *scene, const struct tuning *tuning,
                            enum rules rules)
{
    struct baseline *baseline = allocate(1, sizeof *baseline);
    *baseline = (struct baseline){
        .scene = scene,
        .bodies = aligned_alloc(sizeof(struct body), scene->thing_count * sizeof(struct body)),
        .running = allocate(scene->mover_count, sizeof(struct body *)),
        .dead = allocate(scene->mover_count, sizeof(struct body *)),
        .expired = allocate(scene->mover_count, sizeof(struct body *)),
        .rules = rules,
        .found = allocate(scene->thing_count, sizeof(struct body *)),
        .scan_shots = tuning->settings[SCAN_SHOTS]};
    if (!baseline->bodies) {
        die("out of memory");
    }
    make_layers(baseline, tuning);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        spawn_body(baseline, i);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        if (baseline->layers[layer]) {
            layer_loaded(baseline->layers[layer]);
        }
    }
    return baseline;
}

static inline void run_body(struct baseline *baseline, struct body *body, enum rules rules)
{
    struct mover *mover = &body->mover;
    if (body->behaviour == WALKER) {
        fall(mover, rules);
    } else if (body->behaviour == SPARK && --mover->timer == 0) {
        if (rules == BY_DELTAS) {
            kill_body(baseline, body);
            return;
        }
        baseline->expired[baseline->expired_count++] = body;
    }
    int result = move_body(baseline, body, rules);
    if (result == VGAG3_COLL_RETURN_DEAD) {
        return;
    }
    if (result == VGAG3_COLL_RETURN_HIT) {
        mover->rect = baseline->scene->things[mover->thing].start.rect;
    } else if (result == VGAG3_COLL_RETURN_HALFSTOP) {
        land(baseline->scene, mover, rules);
    }
    if (baseline->layer_of[body->kind]) {
        layer_update(baseline->layer_of[body->kind], body);
    }
}

static void respawn_dead(struct baseline *baseline)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->running_count; i++) {
        baseline->running[kept] = baseline->running[i];
        kept += baseline->running[i]->alive;
    }
    baseline->running_count = kept;
    for (uint32_t i = 0; i < baseline->dead_count; i++) {
        spawn_body(baseline, baseline->dead[i]->mover.thing);
    }
    baseline->dead_count = 0;
}

static int count_in_area(const struct baseline *baseline, struct vg3_rect area)
{
    struct search search = {.rect = area, .kinds = UINT32_MAX, .found = baseline->found};
    for (int layer = 0; layer < LAYERS; layer++) {
        if (baseline->layers[layer]) {
            layer_search(baseline->layers[layer], &search);
        }
    }
    for (uint32_t i = 0; baseline->scan_shots && i < baseline->running_count; i++) {
        const struct body *body = baseline->running[i];
        search.count += body->behaviour == SHOT && overlap(area, body->mover.rect);
    }
    return search.count;
}

static inline void baseline_frame(struct baseline *baseline, enum rules rules)
{
    for (uint32_t i = 0; i < baseline->running_count; i++) {
        if (baseline->running[i]->alive) {
            run_body(baseline, baseline->running[i], rules);
        }
    }
    for (uint32_t i = 0; i < baseline->expired_count; i++) {
        if (baseline->expired[i]->alive) {
            kill_body(baseline, baseline->expired[i]);
        }
    }
    baseline->expired_count = 0;
    if (baseline->dead_count > 0) {
        respawn_dead(baseline);
    }
    for (int i = 0; i < baseline->scene->search_count; i++) {
        baseline->found_count +=
            (uint64_t)count_in_area(baseline, baseline->scene->search_areas[i]);
    }
}

static uint64_t baseline_checksum(void *game)
{
    const struct baseline *baseline = game;
    uint64_t sum = baseline->found_count;
    for (uint32_t i = 0; i < baseline->running_count; i++) {
        struct mover mover = baseline->running[i]->mover;
        if (baseline->rules == BY_VELOCITY && baseline->running[i]->behaviour == SPARK) {
            mover.timer = 0; /* the library keeps a lifetime to itself */
        }
        sum += mover_checksum(&mover);
    }
    return sum;
}

static void baseline_stop(void *game)
{
    struct baseline *baseline = game;
    for (int layer = 0; layer < LAYERS; layer++) {
        if (baseline->layers[layer]) {
            layer_free(baseline->layers[layer]);
        }
    }
    free(baseline->bodies);
    free(baseline->running);
    free(baseline->dead);
    free(baseline->expired);
    free(baseline->found);
    free(baseline);
}

static void *start_by_deltas(const struct scene *scene, const struct tuning *tuning)
{
    return baseline_start(scene, tuning, BY_DELTAS);
}

static void *start_by_velocity(const struct scene *scene, const struct tuning *tuning)
{
    return baseline_start(scene, tuning, BY_VELOCITY);
}

/* Flattened: one set of rules and the index are inlined into each of these loops. */
__attribute__((flatten)) static void frame_by_deltas(void *game)
{
    baseline_frame(game, BY_DELTAS);
}

__attribute__((flatten)) static void frame_by_velocity(void *game)
{
    baseline_frame(game, BY_VELOCITY);
}

#define BASELINES(name)                                                                            \
    {                                                                                              \
        {name, start_by_deltas, frame_by_deltas, baseline_checksum, NULL, baseline_stop},          \
        {                                                                                          \
            name, start_by_velocity, frame_by_velocity, baseline_checksum, NULL, baseline_stop     \
        }                                                                                          \
    }

#endif
