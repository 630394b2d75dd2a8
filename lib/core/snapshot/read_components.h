/* Reading the components of a snapshot. */
#ifndef VG3_READ_COMPONENTS_H
#define VG3_READ_COMPONENTS_H

#include "core/snapshot/reader.h"

void vg3_read_components(struct reader *reader);

#endif
