/* Writing the grids of a world. Only the chunks that have changed are encoded anew. */
#ifndef VG3_WRITE_GRIDS_H
#define VG3_WRITE_GRIDS_H

#include "core/snapshot/writer.h"

/* Writes their section, if there are any. */
void vg3_put_grids(struct writer *writer);

#endif
