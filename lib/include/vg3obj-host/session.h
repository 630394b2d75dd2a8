/* Loading plug-ins from files, and saving a world to one. */
#ifndef VG3OBJ_HOST_SESSION_H
#define VG3OBJ_HOST_SESSION_H

#include <vgagames3.h>

VGAG3_BEGIN_API

struct vg3_plugins; /* the plug-in files of one world */

/* Makes an empty set of plug-in files for a world. */
struct vg3_plugins *VG3_plugins_new(struct vg3_ofunc *ofstruct);

/* Loads a plug-in file and registers all of it, or nothing. A name that is no file, such as "wall",
 * is looked for among the installed plug-ins. The error names the file and the cause. */
int VG3_plugins_load(struct vg3_plugins *plugins, const char *file_or_name);

/* Registers the installed plug-ins, after all others. Your own override them: one is left out
 * if the world has a type of its name, and so are the installed pairs and subscriptions of that
 * type. */
int VG3_plugins_load_installed(struct vg3_plugins *plugins);

/* Fails with EINVAL if a pair or a subscription names a type that nothing registers, unless only
 * installed plug-ins do. The error lists those names, each with its near miss if it has one. */
int VG3_plugins_check(const struct vg3_plugins *plugins);

/* Swaps in a plug-in whose file has changed, and has then stayed the same from the last call to
 * this one. Returns 1 and puts its path in `*file` (unless NULL), 0 if there is none, or -1 if the
 * new file is bad; then the old code stays until the file changes again. Call it between steps,
 * about ten times a second, and again at once unless it returned 0. `respawn` is as in
 * VG3_plugin_replace. */
int VG3_plugins_reload(struct vg3_plugins *plugins, void *vgame,
                       void (*respawn)(void *vgame, unsigned int old_id,
                                       const struct vg3_spawn *spawn),
                       const char **file);

/* Unloads the plug-ins' code, so call it after freeing their world. Does nothing for NULL. */
void VG3_plugins_free(struct vg3_plugins *plugins);

/* Writes a world to a save file. If that fails or is interrupted, the old file stays whole. */
int VG3_save(struct vg3_ofunc *ofstruct, const char *path);

/* Puts a world in the state of a save file, or leaves it as it was. If the world is a game's, the
 * game goes to the save's level. */
int VG3_load(struct vg3_ofunc *ofstruct, void *vgame, const char *path);

/* Returns the world of a save file as VG3_snapshot_open does, without the game's code. It writes
 * the seed, level and plug-ins to `head` as lines of text, cut to `size`, which may be 0. */
struct vg3_ofunc *VG3_save_open(const char *path, char *head, size_t size);

VGAG3_END_API

#endif
