/* A baseline's bodies, and what it needs from its index. A baseline's source file includes
 * baseline.h and defines the `layer_` functions, so that the compiler can inline the game over its
 * index. */
#ifndef BENCH_BASELINE_WORLD_H
#define BENCH_BASELINE_WORLD_H

#include "grid.h"
#include "implementation.h"

/* Fills one cache line. */
struct body {
    struct mover mover;
    union {
        struct span span;
        struct vg3_rect padded;
    } listed; /* the index's own */
    uint32_t spawn_number;
    uint8_t kind, behaviour;
    bool alive;
};

enum { WALL_LAYER, MOVER_LAYER, SHOT_LAYER, LAYERS };

struct layer;

struct baseline {
    const struct scene *scene;
    struct body *bodies;               /* by thing */
    struct layer *layers[LAYERS];      /* NULL if nobody looks there */
    struct layer *layer_of[MAX_KINDS]; /* the same, by kind */
    unsigned int looks_in[MAX_KINDS];  /* a bit for each layer */
    struct body **running, **dead, **expired, **found;
    uint32_t running_count, dead_count, expired_count, spawn_count;
    enum rules rules;
    bool scan_shots;
    uint64_t found_count;
};

struct search {
    struct vg3_rect rect;
    uint32_t kinds;
    const struct body *except;
    struct body **found;
    int count;
};

static struct layer *layer_new(const struct baseline *baseline, const struct tuning *tuning,
                               int bodies);
static void layer_free(struct layer *layer);
/* Says that the scene's first bodies are all in. */
static void layer_loaded(struct layer *layer);
static inline void layer_add(struct layer *layer, struct body *body);
static inline void layer_remove(struct layer *layer, struct body *body);
static inline void layer_update(struct layer *layer, struct body *body);
/* Adds each body that `is_sought` to the search, once. */
static inline void layer_search(const struct layer *layer, struct search *search);

static inline bool is_sought(const struct search *search, const struct body *body)
{
    unsigned int overlaps = overlap(search->rect, body->mover.rect);
    return overlaps & (body != search->except) & (search->kinds >> body->kind);
}

static inline void search_layers(const struct baseline *baseline, unsigned int layers,
                                 struct search *search)
{
    for (; layers; layers &= layers - 1) {
        layer_search(baseline->layers[__builtin_ctz(layers)], search);
    }
}

static inline void kill_body(struct baseline *baseline, struct body *body)
{
    layer_remove(baseline->layer_of[body->kind], body);
    body->alive = false;
    baseline->dead[baseline->dead_count++] = body;
}

#endif
