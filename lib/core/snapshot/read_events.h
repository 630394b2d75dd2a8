/* Reading the end of a snapshot: contacts, queued events and timers. */
#ifndef VG3_READ_EVENTS_H
#define VG3_READ_EVENTS_H

#include "core/snapshot/reader.h"

void vg3_read_events(struct reader *reader);

#endif
