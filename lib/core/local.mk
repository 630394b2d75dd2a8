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
	lib/core/error.c \
	lib/core/error.h

lib_libvg3obj_la_SOURCES = $(CORE_SOURCES)
lib_libvg3obj_la_CFLAGS = $(AM_CFLAGS) -fno-semantic-interposition
lib_libvg3obj_la_LDFLAGS = -version-info 0:0:0 -no-undefined
