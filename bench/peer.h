/* A scene's game loop for the peers: flat arrays, and no allocation after the start. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "peer_move.h"

static void spawn_body(struct peer *peer, uint32_t number)
{
    const struct thing *thing = &peer->scene->things[number];
    struct body *body = &peer->bodies[number];
    *body = (struct body){.mover = thing->start,
                          .birth = peer->births++,
                          .kind = (uint8_t)thing->kind,
                          .behaviour = (uint8_t)behaviour_of(peer->scene, number),
                          .alive = true};
    if (peer->layer_of[body->kind]) {
        layer_add(peer->layer_of[body->kind], body);
    }
    if (body->behaviour != WALL) {
        peer->running[peer->running_count++] = body;
    }
}

static int layer_number(const struct kind *kind, const struct tuning *tuning)
{
    if (kind->behaviour == SHOT) {
        return SHOT_LAYER;
    }
    return kind->behaviour == WALL && tuning->knobs[WALLS_APART] ? WALL_LAYER : MOVER_LAYER;
}

static void make_layers(struct peer *peer, const struct tuning *tuning)
{
    const struct scene *scene = peer->scene;
    int population[LAYERS] = {0};
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        population[layer_number(&scene->kinds[scene->things[i].kind], tuning)]++;
    }
    if (scene->sight_count == 0 || peer->scan_shots) {
        population[SHOT_LAYER] = 0;
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        peer->layers[layer] = population[layer] ? layer_new(peer, tuning, population[layer]) : NULL;
    }
    for (int kind = 0; kind < scene->kind_count; kind++) {
        int layer = layer_number(&scene->kinds[kind], tuning);
        peer->layer_of[kind] = peer->layers[layer];
        for (int seeker = 0; seeker < scene->kind_count; seeker++) {
            peer->looks_in[seeker] |= (scene->kinds[seeker].meets >> kind & 1) << layer;
        }
    }
}

static void *peer_start(const struct scene *scene, const struct tuning *tuning)
{
    struct peer *peer = allocate(1, sizeof *peer);
    *peer = (struct peer){
        .scene = scene,
        .bodies = aligned_alloc(sizeof(struct body), scene->thing_count * sizeof(struct body)),
        .running = allocate(scene->mover_count, sizeof(struct body *)),
        .dead = allocate(scene->mover_count, sizeof(struct body *)),
        .found = allocate(scene->thing_count, sizeof(struct body *)),
        .scan_shots = tuning->knobs[SCAN_SHOTS]};
    if (!peer->bodies) {
        die("out of memory");
    }
    make_layers(peer, tuning);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        spawn_body(peer, i);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        if (peer->layers[layer]) {
            layer_loaded(peer->layers[layer]);
        }
    }
    return peer;
}

static inline void run_body(struct peer *peer, struct body *body)
{
    struct mover *mover = &body->mover;
    if (body->behaviour == WALKER) {
        fall(mover);
    } else if (body->behaviour == SPARK && --mover->timer == 0) {
        kill_body(peer, body);
        return;
    }
    int result = move_body(peer, body);
    if (result == VGAG3_COLL_RETURN_DEAD) {
        return;
    }
    if (result == VGAG3_COLL_RETURN_HIT) {
        mover->rect = peer->scene->things[mover->thing].start.rect;
    } else if (result == VGAG3_COLL_RETURN_HALFSTOP) {
        land(peer->scene, mover);
    }
    if (peer->layer_of[body->kind]) {
        layer_update(peer->layer_of[body->kind], body);
    }
}

static void respawn_dead(struct peer *peer)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < peer->running_count; i++) {
        peer->running[kept] = peer->running[i];
        kept += peer->running[i]->alive;
    }
    peer->running_count = kept;
    for (uint32_t i = 0; i < peer->dead_count; i++) {
        spawn_body(peer, peer->dead[i]->mover.thing);
    }
    peer->dead_count = 0;
}

static int count_in_sight(const struct peer *peer, struct vg3_rect sight)
{
    struct search search = {.rect = sight, .kinds = UINT32_MAX, .found = peer->found};
    for (int layer = 0; layer < LAYERS; layer++) {
        if (peer->layers[layer]) {
            layer_search(peer->layers[layer], &search);
        }
    }
    for (uint32_t i = 0; peer->scan_shots && i < peer->running_count; i++) {
        const struct body *body = peer->running[i];
        search.count += body->behaviour == SHOT && overlap(sight, body->mover.rect);
    }
    return search.count;
}

/* Flattened: the rules and the index are inlined into this one loop. */
__attribute__((flatten)) static void peer_frame(void *game)
{
    struct peer *peer = game;
    for (uint32_t i = 0; i < peer->running_count; i++) {
        if (peer->running[i]->alive) {
            run_body(peer, peer->running[i]);
        }
    }
    if (peer->dead_count > 0) {
        respawn_dead(peer);
    }
    for (int i = 0; i < peer->scene->sight_count; i++) {
        peer->sighted += (uint64_t)count_in_sight(peer, peer->scene->sights[i]);
    }
}

static uint64_t peer_checksum(void *game)
{
    const struct peer *peer = game;
    uint64_t sum = peer->sighted;
    for (uint32_t i = 0; i < peer->running_count; i++) {
        sum += mover_checksum(&peer->running[i]->mover);
    }
    return sum;
}

static void peer_stop(void *game)
{
    struct peer *peer = game;
    for (int layer = 0; layer < LAYERS; layer++) {
        if (peer->layers[layer]) {
            layer_free(peer->layers[layer]);
        }
    }
    free(peer->bodies);
    free(peer->running);
    free(peer->dead);
    free(peer->found);
    free(peer);
}

#endif
