/* Reading the grids of a snapshot, and putting them in the world. A grid that the world has already
 * is kept, and only the chunks that differ are decoded. */
#ifndef VG3_READ_GRIDS_H
#define VG3_READ_GRIDS_H

#include "core/snapshot/reader.h"

void vg3_read_grids(struct reader *reader);

/* Before the instances are restored: lets the world's grids outlive their holders. */
void vg3_detach_grids(const struct vg3_ofunc *world);

/* After the instances are restored. */
void vg3_restore_grids(struct restore *restore);

/* Frees the grids that were read and not put in the world. */
void vg3_discard_grids(struct restore *restore);

#endif
