/* A small world that uses every part of a snapshot. Its `vgame` may be anything. */
#ifndef TESTS_SESSION_HIVE_H
#define TESTS_SESSION_HIVE_H

#include <vgagames3.h>

vg3_pluginfunc vg3_plugin_hive;

/* Makes a world of so many bees in a box, or returns NULL. */
struct vg3_ofunc *hive_new(int bees);

void hive_free(struct vg3_ofunc *world);

#endif
