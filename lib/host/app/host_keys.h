/* The keys that every game in a window has: pause, rewind, volume, quick save and so on. They also
 * draw the pause screen and their notices. */
#ifndef VG3_HOST_HOST_KEYS_H
#define VG3_HOST_HOST_KEYS_H

#include "host/app/window.h"
#include "host/session/session.h"

struct host_keys;

struct host_keys *vg3_host_keys_new(struct vg3_game *game, struct vg3_session *session,
                                    struct window *window);
void vg3_host_keys_free(struct host_keys *keys);

/* Acts on an event. The game's own bindings come first, and then the host's keys. */
void vg3_host_keys_handle(struct host_keys *keys, const SDL_Event *event);

/* Call it in each frame, after its events. */
void vg3_host_keys_update(struct host_keys *keys);

bool vg3_host_keys_is_paused(const struct host_keys *keys);
bool vg3_host_keys_is_rewinding(const struct host_keys *keys);

/* Returns how many steps this frame runs: the `due` of the clock, or in a pause those that the
 * player has asked for. */
int vg3_host_keys_take_steps(struct host_keys *keys, int due);

/* Draws on top of a frame: the pause screen, the debug overlay and the notice. */
void vg3_host_keys_draw(const struct host_keys *keys);

/* Shows a text in a corner for two seconds. */
void vg3_host_keys_show_notice(struct host_keys *keys, const char *text);

#endif
