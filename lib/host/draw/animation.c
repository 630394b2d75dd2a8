#include "host/draw/animation.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

#include <limits.h>
#include <stdio.h>

/* Shared variables that tell whether anything, and a type, has been animated. So other games and
 * types need no look-up for each instance, and register no component. */
#define IS_ANIMATED "host.animated"

enum { MILLISECONDS = 1000, FLIPS = VGAG3_FLIP_X | VGAG3_FLIP_Y, TAG_SIZE = 64 };

VGAG3_STRUCT(animation, (uint64_t, since), (uint8_t, flags, has_tag), (char, tag[TAG_SIZE]));

struct loaded_sheet {
    struct asset asset;
    struct sheet sheet;
    bool has_reported_bad_tag;
};

struct sheets {
    struct assets *assets;
    struct asset_table table; /* by the name of the JSON file */
};

struct sheets *vg3_sheets_new(struct assets *assets)
{
    struct sheets *sheets = allocate_zeroed(sizeof *sheets);
    if (sheets) {
        *sheets = (struct sheets){assets, {.asset_size = sizeof(struct loaded_sheet)}};
    }
    return sheets;
}

static void release_sheet(void *asset)
{
    vg3_sheet_free(&((struct loaded_sheet *)asset)->sheet);
}

void vg3_sheets_free(struct sheets *sheets)
{
    if (sheets) {
        vg3_asset_table_free(&sheets->table, release_sheet);
        free(sheets);
    }
}

/* A failure leaves the sheet as it was. */
static int load(const struct sheets *sheets, struct loaded_sheet *loaded)
{
    static const char *const endings[] = {".json", NULL};
    char path[PATH_SIZE];
    struct sheet sheet = {0};
    if (vg3_assets_find_watched(sheets->assets, &loaded->asset, endings, path) < 0 ||
        vg3_sheet_read(&sheet, path) < 0) {
        return -1;
    }
    vg3_sheet_free(&loaded->sheet);
    loaded->sheet = sheet;
    loaded->has_reported_bad_tag = false;
    return 0;
}

static void reload(void *asset, void *context)
{
    const struct sheets *sheets = context;
    if (load(sheets, asset) < 0) {
        vg3_assets_report_failure(sheets->assets, NULL);
    }
}

void vg3_sheets_poll(struct sheets *sheets)
{
    vg3_asset_table_poll(&sheets->table, reload, sheets);
}

static struct loaded_sheet *find_sheet(struct sheets *sheets, const char *picture)
{
    char stem[PATH_SIZE];
    const char *ending = strrchr(picture, '.');
    if (ending && (strcmp(ending, ".png") == 0 || strcmp(ending, ".bmp") == 0)) {
        snprintf(stem, sizeof stem, "%.*s", (int)(ending - picture), picture);
        picture = stem;
    }
    struct loaded_sheet *loaded = vg3_asset_table_find_or_add(&sheets->table, picture);
    if (!loaded || loaded->sheet.frames) {
        return loaded;
    }
    if (loaded->asset.errnum) {
        return FAIL_NULL(loaded->asset.errnum, "%s",
                         loaded->asset.error ? loaded->asset.error : "out of memory");
    }
    if (load(sheets, loaded) < 0) {
        vg3_assets_report_failure(sheets->assets, &loaded->asset);
        return NULL;
    }
    return loaded;
}

const struct sheet *vg3_sheets_get(struct sheets *sheets, const char *picture)
{
    const struct loaded_sheet *loaded = find_sheet(sheets, picture);
    return loaded ? &loaded->sheet : NULL;
}

/* Takes the last error as a mistake in the use of a sheet, and prints the first. */
static void report_bad_tag(const struct sheets *sheets, struct loaded_sheet *loaded)
{
    if (!loaded->has_reported_bad_tag) {
        loaded->has_reported_bad_tag = true;
        vg3_assets_report_failure(sheets->assets, NULL);
    }
}

/* `loaded` may be NULL. */
static const struct sheet_tag *find_tag(const struct sheets *sheets, struct loaded_sheet *loaded,
                                        const char *name)
{
    const struct sheet_tag *tag = loaded ? name_map_find(&loaded->sheet.tags, name) : NULL;
    if (loaded && !tag) {
        vg3_host_error(ENOENT, "%s: the sheet has no tag '%.64s'%s", loaded->asset.path, name,
                       loaded->sheet.tags.entries.count > 1 ? "" : "; export it with its tags");
        report_bad_tag(sheets, loaded);
    }
    return tag;
}

const struct sheet_frame *vg3_tagged_frame(const struct vg3_game *game,
                                           const struct vg3_sprite *sprite)
{
    struct sheets *sheets = game->host->sheets;
    struct loaded_sheet *loaded = find_sheet(sheets, sprite->picture);
    const struct sheet_tag *tag = find_tag(sheets, loaded, sprite->tag);
    if (!tag) {
        return NULL;
    }
    if (sprite->frames != 1) {
        const uint64_t time = steps_shown(game, sprite) * MILLISECONDS / VGAG3_STEPS_PER_SECOND;
        return vg3_tag_frame(&loaded->sheet, tag, (int64_t)time, sprite->once);
    }
    if (sprite->frame < 0 || (size_t)sprite->frame > tag->last - tag->first) {
        vg3_host_error(EINVAL, "%s: the tag '%.64s' has no frame %d", loaded->asset.path,
                       sprite->tag, sprite->frame);
        report_bad_tag(sheets, loaded);
        return NULL;
    }
    return &loaded->sheet.frames[tag->first + (size_t)sprite->frame];
}

int VG3_tag_steps(struct vg3_game *game, const char *picture, const char *tag)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!picture || !tag) {
        return FAIL(IS_NULL(picture ? "tag" : "picture"));
    }
    struct loaded_sheet *loaded = find_sheet(game->host->sheets, picture);
    const struct sheet_tag *found = find_tag(game->host->sheets, loaded, tag);
    if (!found) {
        return -1;
    }
    const int64_t time = vg3_tag_length(&loaded->sheet, found);
    return (int)MIN((time * VGAG3_STEPS_PER_SECOND + MILLISECONDS - 1) / MILLISECONDS, INT_MAX);
}

static int component_of(struct vg3_ofunc *world)
{
    return VGAG3_COMPONENT(world, "vg3.animation", struct animation);
}

/* Types whose names begin alike may share a variable, which only costs time. */
static const char *variable_of(char name[VGAG3_OID_SIZE], const char *type)
{
    snprintf(name, VGAG3_OID_SIZE, IS_ANIMATED ".%.48s", type);
    return name;
}

int vg3_animation_component(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *type)
{
    char name[VGAG3_OID_SIZE];
    return VG3_var(world, IS_ANIMATED) && VG3_var(world, variable_of(name, type->oid))
               ? component_of(world)
               : -1;
}

/* Returns an instance's animation, which begins now if it had none. */
static struct animation *animation_of(struct vg3_ofunc *world, struct vg3_ofunc_object *objp)
{
    const int component = component_of(world);
    struct animation *animation = component < 0 ? NULL : VG3_component_of(objp, component);
    char name[VGAG3_OID_SIZE];
    if (component >= 0 && !animation && VG3_var_set(world, IS_ANIMATED, 1) == 0 &&
        VG3_var_set(world, variable_of(name, objp->oid), 1) == 0 &&
        (animation = VG3_attach(objp, component))) {
        animation->since = VG3_step_count(world);
    }
    return animation;
}

int VG3_animate(struct vg3_game *game, struct vg3_ofunc_object *objp, const char *tag, int flags)
{
    if (!check_game_and_instance(game, objp)) {
        return -1;
    }
    if (tag && strlen(tag) >= TAG_SIZE) {
        return FAIL(ENAMETOOLONG, "tag has at most %d bytes", TAG_SIZE - 1);
    }
    struct animation *animation = animation_of(game->ofstruct, objp);
    if (!animation) {
        return -1;
    }
    const uint64_t now = VG3_step_count(game->ofstruct);
    if (flags & VGAG3_RESTART || animation->has_tag != (tag != NULL) ||
        (tag && strncmp(animation->tag, tag, TAG_SIZE) != 0)) {
        *animation = (struct animation){.since = now, .has_tag = tag != NULL};
        snprintf(animation->tag, sizeof animation->tag, "%s", tag ? tag : "");
    }
    animation->flags = (uint8_t)(flags & (FLIPS | VGAG3_ONCE));
    return (int)MIN(now - animation->since, INT_MAX);
}

static int start_instances_of(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *type,
                              uint64_t since)
{
    const struct vg3_filter filter = {.oid = type->oid};
    const int count = VG3_query_all(world, &filter, NULL, 0);
    if (count <= 0) {
        return 0;
    }
    const int component = component_of(world);
    unsigned int *ids = component < 0 ? NULL : allocate_zeroed((size_t)count * sizeof *ids);
    int result = ids ? VG3_query_all(world, &filter, ids, count) : -1;
    for (int at = 0; result >= 0 && at < count; at++) {
        struct vg3_ofunc_object *objp =
            VG3_cell_of(world, ids[at], NULL) ? NULL : VG3_ofunc_objlist_find_id(world, ids[at]);
        if (objp && !VG3_component_of(objp, component)) {
            struct animation *animation = animation_of(world, objp);
            result = animation ? (animation->since = since, 0) : -1;
        }
    }
    free(ids);
    return result < 0 ? -1 : 0;
}

int vg3_start_animations(struct vg3_game *game)
{
    const uint64_t steps = VG3_step_count(game->ofstruct);
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; (type = VG3_type_at(game->ofstruct, index)); index++) {
        if (type->sprite && type->sprite->once &&
            start_instances_of(game->ofstruct, type, steps - (steps > 0)) < 0) {
            return -1;
        }
    }
    return 0;
}

void vg3_apply_animation(struct vg3_sprite *sprite, const struct vg3_ofunc_object *objp,
                         int component)
{
    const struct animation *animation = VG3_component_of(objp, component);
    if (!animation) {
        return;
    }
    /* The bytes of a damaged save may lack the terminator. */
    if (animation->has_tag && memchr(animation->tag, 0, sizeof animation->tag)) {
        sprite->tag = animation->tag;
        sprite->frames = sprite->once = 0;
    }
    sprite->since = animation->since;
    sprite->once |= animation->flags & VGAG3_ONCE;
    sprite->flip ^= animation->flags & FLIPS;
}
