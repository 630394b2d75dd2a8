/* Which frame a sprite shows: the game's sheets by name, and what each instance plays. */
#ifndef VG3_ANIMATION_H
#define VG3_ANIMATION_H

#include "host/assets/assets.h"
#include "host/assets/sheet.h"

#include <vg3obj-host.h>

struct sheets;

struct sheets *vg3_sheets_new(struct assets *assets);
void vg3_sheets_free(struct sheets *sheets);

/* Reads the sheets again whose files have changed. */
void vg3_sheets_poll(struct sheets *sheets);

/* Returns the sheet of a picture, and reads it the first time. A failure is reported once, and sets
 * the last error each time. */
const struct sheet *vg3_sheets_get(struct sheets *sheets, const char *picture);

/* Returns the frame that a sprite with a tag shows now, or fails in the same way. */
const struct sheet_frame *vg3_tagged_frame(const struct vg3_game *game,
                                           const struct vg3_sprite *sprite);

/* Returns for how many steps a sprite has been shown. The step that starts it has ended when it is
 * first drawn, so that one does not count. */
static inline uint64_t steps_shown(const struct vg3_game *game, const struct vg3_sprite *sprite)
{
    const uint64_t now = VG3_step_count(game->ofstruct);
    return now > sprite->since ? now - sprite->since - (sprite->since > 0) : 0;
}

/* After a step or a level's start: starts the declared sprites with `once` of new instances. */
int vg3_start_animations(struct vg3_game *game);

/* Returns the component that VG3_animate attaches, or -1 if it never has to an instance of a type.
 */
int vg3_animation_component(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *type);

/* Changes a copy of a declared sprite to what an instance plays. */
void vg3_apply_animation(struct vg3_sprite *sprite, const struct vg3_ofunc_object *objp,
                         int component);

#endif
