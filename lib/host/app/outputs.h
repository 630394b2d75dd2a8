/* Making sure that the files of --record, --save and --screenshot destroy nothing. */
#ifndef VG3_HOST_OUTPUTS_H
#define VG3_HOST_OUTPUTS_H

#include "host/app/options.h"

/* Fails if one cannot be written, is also another file of the command line, or would replace a file
 * of another kind. It is better to find that out before the game than after it. */
int vg3_outputs_check(const struct options *options, const struct vg3_config *config);

#endif
