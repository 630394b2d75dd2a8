check_PROGRAMS += tests/host/host tests/host/frames
HOST_SHELL_TESTS = \
	tests/host/examples.sh \
	tests/host/layouts.sh \
	tests/host/mistakes.sh \
	tests/host/moved.sh \
	tests/host/outputs.sh \
	tests/host/program.sh \
	tests/host/renderers.sh \
	tests/host/shipped.sh \
	tests/host/show.sh
TESTS += tests/host/host tests/host/frames $(HOST_SHELL_TESTS)
EXTRA_DIST += $(HOST_SHELL_TESTS) tests/host/layouts.c tests/host/play-examples.c tests/host/renderers.c
tests_host_host_SOURCES = \
	tests/host/all.c \
	tests/host/bindings.c \
	tests/host/camera.c \
	tests/host/command.c \
	tests/host/drawing.c \
	tests/host/endings.c \
	tests/host/fixture.c \
	tests/host/fixture.h \
	tests/host/game.c \
	tests/host/input.c \
	tests/host/listening.c \
	tests/host/listening.h \
	tests/host/loop.c \
	tests/host/music.c \
	tests/host/menu_styles.c \
	tests/host/menus.c \
	tests/host/rooms.c \
	tests/host/settings.c \
	tests/host/sheets.c \
	tests/host/transparency.c \
	tests/host/sound.c \
	tests/host/sprites.c \
	tests/host/sticks.c \
	tests/host/text.c \
	tests/host/views.c
tests_host_host_CPPFLAGS = $(SUITE_CPPFLAGS) $(SDL_CFLAGS) $(IMAGE_CFLAGS) $(TTF_CFLAGS) $(VORBIS_CFLAGS)
tests_host_host_LDADD = $(SUITE_LIBS) $(HOST_LIBS) $(SDL_LIBS) $(IMAGE_LIBS) $(TTF_LIBS) \
	-lvorbisenc -lvorbis -logg -lm

# It brings a main loop of its own, as another platform would.
HOST_WITHOUT_MAIN_LOOP = $(filter-out %-main_loop_desktop.lo,$(HOST_OBJECTS))
tests_host_frames_SOURCES = tests/host/fixture.c tests/host/fixture.h tests/host/frames.c
tests_host_frames_CPPFLAGS = $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS) $(SDL_CFLAGS)
tests_host_frames_LDADD = $(SUITE_LIBS) $(HOST_WITHOUT_MAIN_LOOP) lib/libvg3obj.la \
	$(HOST_SYSTEM_LIBS)
