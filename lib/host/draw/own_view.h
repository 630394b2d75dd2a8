/* Online, a machine leaves out the other players' views, and its own takes their place. */
#ifndef VG3_HOST_OWN_VIEW_H
#define VG3_HOST_OWN_VIEW_H

#include <stdbool.h>
#include <vg3obj-host.h>

/* `all` has each view's camera, with its `screen` filled in, or NULL. Returns whether the machine
 * at `seat` shows the view `number`, and changes `fitted`, a copy of its camera, to how it does. */
bool vg3_own_view_fit(const struct vg3_camera *const all[VGAG3_VIEWS], int seat, int number,
                      struct vg3_camera *fitted);

#endif
