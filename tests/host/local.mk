check_PROGRAMS += tests/host/host
TESTS += tests/host/host tests/host/examples.sh tests/host/moved.sh tests/host/program.sh
EXTRA_DIST += tests/host/examples.sh tests/host/moved.sh tests/host/program.sh tests/host/play-examples.c
tests_host_host_SOURCES = \
	tests/host/command.c \
	tests/host/drawing.c \
	tests/host/fixture.c \
	tests/host/fixture.h \
	tests/host/game.c \
	tests/host/input.c \
	tests/host/loop.c \
	tests/host/sound.c
tests_host_host_CPPFLAGS = $(SUITE_CPPFLAGS) $(SDL_CFLAGS) $(IMAGE_CFLAGS)
tests_host_host_LDADD = $(SUITE_LIBS) $(HOST_LIBS) $(SDL_LIBS) $(IMAGE_LIBS) -lm
