/* Levels: text files and Tiled maps, read into one form and spawned into a world. */
#ifndef VG3OBJ_HOST_LEVEL_H
#define VG3OBJ_HOST_LEVEL_H

#include <vgagames3.h>

VGAG3_BEGIN_API

struct vg3_level;

/* Reads a text level or a Tiled map, whichever the file holds. It needs no types and no window. The
 * text of an error is "FILE:LINE: cause". */
struct vg3_level *VG3_level_read(const char *path);

/* Zero is the default of every field. */
struct vg3_level_options {
    const char *map_rules; /* as in `struct vg3_config` */
    /* The world that the level is for. Without one, every class counts as a type, so no rule but
     * "class:" and "name:" applies to what has a class. */
    struct vg3_ofunc *ofstruct;
    /* With this, the reading goes on after a mistake, and includes VG3_level_check if there is a
     * world. At the end it is called for each mistake, in the file's order. */
    void (*f_mistake)(const char *text, void *context);
    void *context;
    VGAG3_RESERVED(8);
};

/* As VG3_level_read, with rules that give types to a map's layers and tiles, or to find all of a
 * level's mistakes. `options` may be NULL. */
struct vg3_level *VG3_level_read_with(const char *path, const struct vg3_level_options *options);

/* Frees a level. What it has spawned lives on. Does nothing for NULL. */
void VG3_level_free(struct vg3_level *level);

/* Describes the level as a whole: `rect` is its bounds, and `properties` are its settings, such as
 * "title", "music" and "background", for VG3_property and its like. Valid as long as the level. */
const struct vg3_spawn *VG3_level_info(const struct vg3_level *level);

/* Returns the path of a file that the level was made from, or NULL past the last. Number 0 is its
 * own; tilesets, templates and pictures follow. */
const char *VG3_level_file(const struct vg3_level *level, size_t index);

/* Returns a warning, as "FILE:LINE: text", or NULL past the last. It tells of something that was
 * left out of a level that runs all the same. VG3_game_main prints each once. */
const char *VG3_level_warning(const struct vg3_level *level, size_t index);

/* Calls `visit` for each object in the file's order, spawning nothing. Its `oid` is its class,
 * even if no type has that, or "" for none, and references to other objects are 0. */
int VG3_level_each(const struct vg3_level *level,
                   void (*visit)(const struct vg3_spawn *spawn, void *context), void *context);

/* Checks a level's types and properties against those that a world knows, and changes nothing.
 * An unknown name is EINVAL, with a near miss in the text if there is one. */
int VG3_level_check(const struct vg3_level *level, struct vg3_ofunc *ofstruct);

/* Checks a level and adds all its objects to a world, or none. Every managed instance exists
 * before the first `f_init` runs. After a failure, ids stay valid; pointers to instances do not.
 * In a Tiled map, unknown classes and properties are left out, with a warning. */
int VG3_level_spawn(struct vg3_level *level, void *vgame, struct vg3_ofunc *ofstruct);

/* For the `respawn` of VG3_plugin_replace, whose arguments it takes: spawns `spawn`, with the
 * properties and points of the level's object that has its `origin`. If there is none, or `level`
 * is NULL, it is VG3_spawn. */
struct vg3_ofunc_object *VG3_level_respawn(struct vg3_level *level, void *vgame,
                                           struct vg3_ofunc *ofstruct, unsigned int old_id,
                                           const struct vg3_spawn *spawn);

VGAG3_END_API

#endif
