/* The baseline on Chipmunk's spatial index. A mover is listed with a padded box, and the index
 * hears of it again only when it leaves that box. */
#include "baseline.h"
#include "chipmunk_index.h"

struct layer {
    struct chipmunk_index chipmunk;
    int padding;
    bool loaded;
    enum rules rules;
};

static cpBB padded_box(void *body)
{
    return chipmunk_box(((const struct body *)body)->listed.padded);
}

static struct layer *layer_new(const struct baseline *baseline, const struct tuning *tuning,
                               int bodies)
{

    struct layer *layer = allocate(1, sizeof *layer);
    layer->chipmunk = chipmunk_index_new(tuning->settings[CELL_SIZE],
                                         bodies * tuning->settings[TABLE_SIZE], padded_box);
    layer->padding = tuning->settings[PADDING];
    layer->rules = baseline->rules;
    return layer;
}

static void layer_free(struct layer *layer)
{
    chipmunk_index_free(layer->chipmunk);
    free(layer);
}

static void layer_loaded(struct layer *layer)
{
    chipmunk_index_optimize(layer->chipmunk);
    layer->loaded = true;
}

/* Most of the padding lies ahead, in step with the speed; `used` of 16 parts of that lie behind. */
static inline void pad_axis(int *start, int *size, int delta, int padding, int used)
{
    int margin = padding / 8, ahead = padding * abs(delta) / MAX_DELTA, behind = ahead * used / 16;
    *start -= margin + (delta < 0 ? ahead - behind : behind);
    *size += 2 * margin + ahead;
}

static inline void pad(const struct layer *layer, struct body *body)
{
    struct vg3_rect *box = &body->listed.padded;
    *box = body->mover.rect;
    if (body->behaviour != WALL) {
        /* The first boxes are partly used up, so that the first frames cost what later ones do. */
        int used = layer->loaded ? 0 : (int)(body->mover.thing % 16);
        int factor = layer->rules == BY_VELOCITY ? body->mover.factor : 1;
        pad_axis(&box->x, &box->w, body->mover.xdelta / factor, layer->padding, used);
        pad_axis(&box->y, &box->h, body->mover.ydelta / factor, layer->padding, used);
    }
}

static inline void layer_add(struct layer *layer, struct body *body)
{
    pad(layer, body);
    cpSpatialIndexInsert(layer->chipmunk.index, body, body->mover.thing);
}

static inline void layer_remove(struct layer *layer, struct body *body)
{
    cpSpatialIndexRemove(layer->chipmunk.index, body, body->mover.thing);
}

static inline void layer_update(struct layer *layer, struct body *body)
{
    if (!contains(body->listed.padded, body->mover.rect)) {
        pad(layer, body);
        cpSpatialIndexReindexObject(layer->chipmunk.index, body, body->mover.thing);
    }
}

static cpCollisionID consider(void *context, void *body, cpCollisionID id, void *unused)
{
    (void)unused;
    struct search *search = context;
    if (is_sought(search, body)) {
        search->found[search->count++] = body;
    }
    return id;
}

static inline void layer_search(const struct layer *layer, struct search *search)
{
    cpSpatialIndexQuery(layer->chipmunk.index, search, chipmunk_box(search->rect), consider, NULL);
}

const struct implementation chipmunk_baselines[RULE_SETS] = BASELINES("chipmunk");
