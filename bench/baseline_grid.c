/* The baseline that a game programmer would write: a uniform grid, tuned to the scene. */
#include "baseline.h"

struct layer {
    struct grid grid;
    struct body *bodies;
};

static struct layer *layer_new(const struct baseline *baseline, const struct tuning *tuning,
                               int bodies)
{
    (void)bodies;
    struct layer *layer = allocate(1, sizeof *layer);
    grid_init(&layer->grid, tuning->settings[CELL_SIZE],
              baseline->scene->extent * tuning->settings[TABLE_SIZE]);
    layer->bodies = baseline->bodies;
    return layer;
}

static void layer_free(struct layer *layer)
{
    free(layer->grid.words);
    free(layer);
}

static void layer_loaded(struct layer *layer)
{
    (void)layer;
}

static inline void layer_add(struct layer *layer, struct body *body)
{
    body->listed.span = grid_span(&layer->grid, body->mover.rect);
    grid_add(&layer->grid, body->listed.span, body->mover.thing);
}

static inline void layer_remove(struct layer *layer, struct body *body)
{
    grid_remove(&layer->grid, body->listed.span, body->mover.thing);
}

static inline void layer_update(struct layer *layer, struct body *body)
{
    struct span now = grid_span(&layer->grid, body->mover.rect), old = body->listed.span;
    if ((now.left ^ old.left) | (now.top ^ old.top) | (now.right ^ old.right) |
        (now.bottom ^ old.bottom)) {
        layer_remove(layer, body);
        layer_add(layer, body);
    }
}

static inline void add_once(struct search *search, struct body *body)
{
    for (int i = 0; i < search->count; i++) {
        if (search->found[i] == body) {
            return;
        }
    }
    search->found[search->count++] = body;
}

static inline void layer_search(const struct layer *layer, struct search *search)
{
    struct span span = grid_span(&layer->grid, search->rect);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            const uint32_t *cell = grid_cell(&layer->grid, column, row);
            for (uint32_t i = cell[0]; i > 0; i--) {
                if (is_sought(search, &layer->bodies[cell[i]])) {
                    add_once(search, &layer->bodies[cell[i]]);
                }
            }
        }
    }
}

const struct implementation grid_baselines[RULE_SETS] = BASELINES("grid");
