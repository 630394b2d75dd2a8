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

# No two may share a file name: libtool mixes those up when it rebuilds the static library.
HOST_SOURCES = \
	lib/host/assets.c \
	lib/host/assets.h \
	lib/host/best.c \
	lib/host/best.h \
	lib/host/camera.c \
	lib/host/camera.h \
	lib/host/capture.c \
	lib/host/devices.c \
	lib/host/devices.h \
	lib/host/draw.c \
	lib/host/draw.h \
	lib/host/effects.c \
	lib/host/effects.h \
	lib/host/fail.c \
	lib/host/fail.h \
	lib/host/files.c \
	lib/host/files.h \
	lib/host/font.c \
	lib/host/font.h \
	lib/host/frame.c \
	lib/host/frame.h \
	lib/host/game.c \
	lib/host/game.h \
	lib/host/host.h \
	lib/host/input.c \
	lib/host/keys.c \
	lib/host/lettering.c \
	lib/host/loop.c \
	lib/host/loop.h \
	lib/host/main.c \
	lib/host/options.c \
	lib/host/options.h \
	lib/host/overlay.c \
	lib/host/overlay.h \
	lib/host/pictures.c \
	lib/host/pictures.h \
	lib/host/shelf.c \
	lib/host/shelf.h \
	lib/host/sound.c \
	lib/host/sound.h \
	lib/host/sprite.c \
	lib/host/stage.c \
	lib/host/stage.h \
	lib/host/window.c \
	lib/host/window.h

# What a program on the host links.
HOST_LIBS = lib/libvg3obj-host.la lib/libvg3obj.la

HOST_CPPFLAGS = $(AM_CPPFLAGS) $(COMMON_CPPFLAGS) -I$(top_srcdir)/lib/host \
	$(SDL_CFLAGS) $(MIXER_CFLAGS) $(IMAGE_CFLAGS) $(TMX_CFLAGS) \
	-DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"' \
	-DPKGLIBDIR='"$(pkglibdir)"' -DPKGDATADIR='"$(pkgdatadir)"'

lib_libvg3obj_host_la_SOURCES = $(HOST_SOURCES)
lib_libvg3obj_host_la_CPPFLAGS = $(HOST_CPPFLAGS)
lib_libvg3obj_host_la_LIBADD = lib/libvg3obj.la \
	$(SDL_LIBS) $(MIXER_LIBS) $(IMAGE_LIBS) $(TMX_LIBS) -ldl -lm
lib_libvg3obj_host_la_LDFLAGS = -version-info 0:0:0 -no-undefined
