lib_LTLIBRARIES += lib/libvg3obj-host.la
pkgconfig_DATA += lib/vg3obj-host.pc
include_HEADERS += lib/include/vg3obj-host.h
hostincludedir = $(includedir)/vg3obj-host
hostinclude_HEADERS = \
	lib/include/vg3obj-host/draw.h \
	lib/include/vg3obj-host/effects.h \
	lib/include/vg3obj-host/game.h \
	lib/include/vg3obj-host/input.h \
	lib/include/vg3obj-host/level.h \
	lib/include/vg3obj-host/sound.h

HOST_SOURCES = \
	lib/host/fail.c \
	lib/host/fail.h \
	lib/host/files.c \
	lib/host/files.h \
	lib/host/game.h

# What a program on the host links.
HOST_LIBS = lib/libvg3obj-host.la lib/libvg3obj.la

HOST_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/lib/host \
	$(SDL_CFLAGS) $(MIXER_CFLAGS) $(IMAGE_CFLAGS) $(TMX_CFLAGS) \
	-DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"' \
	-DPKGLIBDIR='"$(pkglibdir)"' -DPKGDATADIR='"$(pkgdatadir)"'

lib_libvg3obj_host_la_SOURCES = $(HOST_SOURCES)
lib_libvg3obj_host_la_CPPFLAGS = $(HOST_CPPFLAGS)
lib_libvg3obj_host_la_LIBADD = lib/libvg3obj.la \
	$(SDL_LIBS) $(MIXER_LIBS) $(IMAGE_LIBS) $(TMX_LIBS) -ldl -lm
lib_libvg3obj_host_la_LDFLAGS = -version-info 0:0:0 -no-undefined
