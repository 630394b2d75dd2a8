# Several machines of an online game in one process, with no socket.
check_PROGRAMS += tests/rollback/rollback
TESTS += tests/rollback/rollback
tests_rollback_rollback_SOURCES = \
	tests/host/fixture.c \
	tests/host/fixture.h \
	tests/host/listening.c \
	tests/host/listening.h \
	tests/rollback/arena.c \
	tests/rollback/machines.c \
	tests/rollback/machines.h \
	tests/rollback/once.c \
	tests/rollback/outside.c \
	tests/rollback/seats.c
tests_rollback_rollback_CPPFLAGS = $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS) $(SDL_CFLAGS)
tests_rollback_rollback_LDADD = $(SUITE_LIBS) $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)
