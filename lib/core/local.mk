lib_LTLIBRARIES += lib/libvg3obj.la
pkgconfig_DATA += lib/vg3obj.pc
include_HEADERS += lib/include/vgagames3.h
pkginclude_HEADERS += \
	lib/include/vg3obj/base.h \
	lib/include/vg3obj/collision.h \
	lib/include/vg3obj/components.h \
	lib/include/vg3obj/debug.h \
	lib/include/vg3obj/events.h \
	lib/include/vg3obj/grid.h \
	lib/include/vg3obj/field-macros.h \
	lib/include/vg3obj/fields.h \
	lib/include/vg3obj/inspect.h \
	lib/include/vg3obj/motion.h \
	lib/include/vg3obj/objects.h \
	lib/include/vg3obj/paths.h \
	lib/include/vg3obj/plugin.h \
	lib/include/vg3obj/query.h \
	lib/include/vg3obj/snapshot.h \
	lib/include/vg3obj/spawn.h \
	lib/include/vg3obj/world.h

# Lowest first: a folder includes and calls only those before it.
CORE_LAYERS = base quadtree objects space query events spawn motion paths snapshot world

# No two may share a file name: libtool mixes those up when it rebuilds the static library.
CORE_SOURCES = \
	lib/core/base/aim.c \
	lib/core/base/box.c \
	lib/core/base/box.h \
	lib/core/base/error.c \
	lib/core/base/error.h \
	lib/core/base/maths.c \
	lib/core/base/maths.h \
	lib/core/base/mix.h \
	lib/core/base/names.c \
	lib/core/base/names.h \
	lib/core/base/pages.c \
	lib/core/base/pages.h \
	lib/core/base/pool.c \
	lib/core/base/pool.h \
	lib/core/base/shape.c \
	lib/core/base/shape.h \
	lib/core/base/step_timing.h \
	lib/core/base/vec4.h \
	lib/core/base/version.c \
	lib/core/base/world_parts.c \
	lib/core/base/world_parts.h \
	lib/core/quadtree/lanes.h \
	lib/core/quadtree/quadtree.c \
	lib/core/quadtree/quadtree.h \
	lib/core/quadtree/quadtree_search.c \
	lib/core/quadtree/quadtree_search.h \
	lib/core/objects/component_layouts.c \
	lib/core/objects/component_layouts.h \
	lib/core/objects/component_tables.c \
	lib/core/objects/component_tables.h \
	lib/core/objects/components.c \
	lib/core/objects/components.h \
	lib/core/objects/convert.c \
	lib/core/objects/convert.h \
	lib/core/objects/instance.h \
	lib/core/objects/instance_list.c \
	lib/core/objects/instance_list.h \
	lib/core/objects/layout.c \
	lib/core/objects/layout.h \
	lib/core/objects/properties.c \
	lib/core/objects/responses.h \
	lib/core/objects/types.c \
	lib/core/objects/types.h \
	lib/core/objects/variables.c \
	lib/core/objects/variables.h \
	lib/core/space/cells.c \
	lib/core/space/grid.c \
	lib/core/space/grid.h \
	lib/core/space/grid_calls.c \
	lib/core/space/grid_changes.c \
	lib/core/space/grid_changes.h \
	lib/core/space/grid_search.c \
	lib/core/space/grid_search.h \
	lib/core/space/layer.c \
	lib/core/space/layer.h \
	lib/core/space/placement.c \
	lib/core/space/placement.h \
	lib/core/space/stand_ins.c \
	lib/core/space/stand_ins.h \
	lib/core/space/tree.c \
	lib/core/space/tree.h \
	lib/core/space/tree_search.c \
	lib/core/space/tree_search.h \
	lib/core/query/all.c \
	lib/core/query/area.c \
	lib/core/query/coll_q_find.c \
	lib/core/query/nearest.c \
	lib/core/query/query.c \
	lib/core/query/query.h \
	lib/core/query/sweep.c \
	lib/core/events/contacts.c \
	lib/core/events/contacts.h \
	lib/core/events/events.c \
	lib/core/events/events.h \
	lib/core/events/subscriptions.c \
	lib/core/events/subscriptions.h \
	lib/core/events/timer_index.c \
	lib/core/events/timer_index.h \
	lib/core/events/timers.c \
	lib/core/events/timers.h \
	lib/core/spawn/free.c \
	lib/core/spawn/free.h \
	lib/core/spawn/spawn.c \
	lib/core/motion/blockers.c \
	lib/core/motion/blockers.h \
	lib/core/motion/collision.c \
	lib/core/motion/collision.h \
	lib/core/motion/escape.c \
	lib/core/motion/free_move.h \
	lib/core/motion/move.h \
	lib/core/motion/move_calls.c \
	lib/core/motion/move_modes.c \
	lib/core/motion/move_modes.h \
	lib/core/motion/obstacles.c \
	lib/core/motion/obstacles.h \
	lib/core/motion/pixel_step.c \
	lib/core/motion/pixel_step.h \
	lib/core/motion/probes.c \
	lib/core/motion/push.c \
	lib/core/motion/push.h \
	lib/core/motion/stepper.c \
	lib/core/motion/stepper.h \
	lib/core/paths/chase.c \
	lib/core/paths/flow_field.c \
	lib/core/paths/flow_field.h \
	lib/core/paths/path.c \
	lib/core/paths/path_cache.c \
	lib/core/paths/path_cache.h \
	lib/core/paths/path_map.c \
	lib/core/paths/path_map.h \
	lib/core/paths/route.c \
	lib/core/paths/route.h \
	lib/core/paths/walls.c \
	lib/core/paths/walls.h \
	lib/core/snapshot/format.h \
	lib/core/snapshot/hash.c \
	lib/core/snapshot/inspect.c \
	lib/core/snapshot/read.c \
	lib/core/snapshot/read.h \
	lib/core/snapshot/read_components.c \
	lib/core/snapshot/read_components.h \
	lib/core/snapshot/read_events.c \
	lib/core/snapshot/read_events.h \
	lib/core/snapshot/reader.c \
	lib/core/snapshot/reader.h \
	lib/core/snapshot/restore.c \
	lib/core/snapshot/restore.h \
	lib/core/snapshot/saved_world.h \
	lib/core/snapshot/scratch.c \
	lib/core/snapshot/scratch.h \
	lib/core/snapshot/stand_ins.c \
	lib/core/snapshot/stand_ins.h \
	lib/core/snapshot/value_pass.c \
	lib/core/snapshot/value_pass.h \
	lib/core/snapshot/values.c \
	lib/core/snapshot/values.h \
	lib/core/snapshot/write.c \
	lib/core/world/delivery.c \
	lib/core/world/delivery.h \
	lib/core/world/prefetch.h \
	lib/core/world/registration.c \
	lib/core/world/registration.h \
	lib/core/world/replace.c \
	lib/core/world/step.c \
	lib/core/world/step.h \
	lib/core/world/world.c

lib_libvg3obj_la_SOURCES = $(CORE_SOURCES)
lib_libvg3obj_la_CPPFLAGS = $(AM_CPPFLAGS) $(COMMON_CPPFLAGS)
lib_libvg3obj_la_CFLAGS = $(AM_CFLAGS) -fno-semantic-interposition -fno-tree-slp-vectorize
lib_libvg3obj_la_LDFLAGS = -version-info 1:0:0 -no-undefined
