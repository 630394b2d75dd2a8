hostinclude_HEADERS += lib/include/vg3obj-host/session.h

HOST_SOURCES += \
	lib/host/session/buffer.c \
	lib/host/session/buffer.h \
	lib/host/session/chunks.c \
	lib/host/session/chunks.h \
	lib/host/session/history.c \
	lib/host/session/history.h \
	lib/host/session/installed.c \
	lib/host/session/level_watch.c \
	lib/host/session/level_watch.h \
	lib/host/session/library_file.c \
	lib/host/session/library_file.h \
	lib/host/session/module.c \
	lib/host/session/module.h \
	lib/host/session/origin.c \
	lib/host/session/origin.h \
	lib/host/session/plugins.c \
	lib/host/session/plugins.h \
	lib/host/session/recorder.c \
	lib/host/session/recorder.h \
	lib/host/session/replay.c \
	lib/host/session/replay.h \
	lib/host/session/save.c \
	lib/host/session/save.h \
	lib/host/session/session.c \
	lib/host/session/session.h \
	lib/host/session/watch.c \
	lib/host/session/watch.h
