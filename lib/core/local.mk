lib_LTLIBRARIES += lib/libvg3obj.la
pkgconfig_DATA += lib/vg3obj.pc
include_HEADERS += lib/include/vgagames3.h
pkginclude_HEADERS += \
	lib/include/vg3obj/base.h \
	lib/include/vg3obj/collision.h \
	lib/include/vg3obj/components.h \
	lib/include/vg3obj/debug.h \
	lib/include/vg3obj/events.h \
	lib/include/vg3obj/motion.h \
	lib/include/vg3obj/objects.h \
	lib/include/vg3obj/plugin.h \
	lib/include/vg3obj/query.h \
	lib/include/vg3obj/snapshot.h \
	lib/include/vg3obj/spawn.h \
	lib/include/vg3obj/world.h

CORE_SOURCES = \
	lib/core/aim.c \
	lib/core/alarms.c \
	lib/core/alarms.h \
	lib/core/array.c \
	lib/core/array.h \
	lib/core/box.c \
	lib/core/box.h \
	lib/core/cells.c \
	lib/core/components.c \
	lib/core/components.h \
	lib/core/contacts.c \
	lib/core/error.c \
	lib/core/error.h \
	lib/core/escape.c \
	lib/core/events.c \
	lib/core/events.h \
	lib/core/find.c \
	lib/core/gaits.c \
	lib/core/glide.h \
	lib/core/heap.h \
	lib/core/index.c \
	lib/core/index.h \
	lib/core/index_search.c \
	lib/core/index_search.h \
	lib/core/instance.h \
	lib/core/lanes.h \
	lib/core/layer.c \
	lib/core/move.c \
	lib/core/names.c \
	lib/core/names.h \
	lib/core/nearest.c \
	lib/core/obstacles.c \
	lib/core/passes.c \
	lib/core/plugin.c \
	lib/core/pool.c \
	lib/core/pool.h \
	lib/core/prefetch.h \
	lib/core/properties.c \
	lib/core/quad.h \
	lib/core/query.c \
	lib/core/query.h \
	lib/core/reader.h \
	lib/core/report.c \
	lib/core/restore.c \
	lib/core/restore.h \
	lib/core/restore_read.c \
	lib/core/restore_read_events.c \
	lib/core/roster.c \
	lib/core/shape.c \
	lib/core/shape.h \
	lib/core/shove.c \
	lib/core/snapshot.c \
	lib/core/snapshot.h \
	lib/core/solids.c \
	lib/core/solids.h \
	lib/core/spawn.c \
	lib/core/stepper.c \
	lib/core/stepper.h \
	lib/core/sweep.c \
	lib/core/tables.c \
	lib/core/timers.c \
	lib/core/tree.c \
	lib/core/tree.h \
	lib/core/tree_search.c \
	lib/core/types.c \
	lib/core/types.h \
	lib/core/variables.c \
	lib/core/world.c \
	lib/core/world.h

lib_libvg3obj_la_SOURCES = $(CORE_SOURCES)
lib_libvg3obj_la_CFLAGS = $(AM_CFLAGS) -fno-semantic-interposition -fno-tree-slp-vectorize
lib_libvg3obj_la_LDFLAGS = -version-info 0:0:0 -no-undefined
