# The core's tests. VG3_TEST_SCALE=N makes the property tests N times as long.

CORE_TEST_SUPPORT = \
	tests/core/model/crowd.c \
	tests/core/model/crowd.h \
	tests/core/model/move.c \
	tests/core/model/pixels.c \
	tests/core/model/pixels.h \
	tests/core/model/platform-level.c \
	tests/core/model/platform-move.c \
	tests/core/model/platform-push.c \
	tests/core/model/platform-solids.c \
	tests/core/model/platform.h \
	tests/core/model/play.c \
	tests/core/model/round-move.c \
	tests/core/model/round-move.h \
	tests/core/model/scene.c \
	tests/core/model/scene.h \
	tests/core/model/search.c \
	tests/core/model/search.h \
	tests/core/model/step.c \
	tests/core/support/fixture.c \
	tests/core/support/fixture.h \
	tests/core/support/full-game.c \
	tests/core/support/full-game.h \
	tests/core/support/harness.c \
	tests/core/support/harness.h \
	tests/core/support/mixed-game.c \
	tests/core/support/mixed-game.h \
	tests/core/support/mover.c \
	tests/core/support/mover.h \
	tests/core/support/platform-world.c \
	tests/core/support/platform-world.h \
	tests/core/support/single-mover.c \
	tests/core/support/single-mover.h \
	tests/core/support/tree-fixture.c \
	tests/core/support/tree-fixture.h

CORE_TESTS = \
	tests/core/attachments.c \
	tests/core/categories.c \
	tests/core/checkpoints.c \
	tests/core/chasers.c \
	tests/core/components.c \
	tests/core/contacts.c \
	tests/core/crowd-cover.c \
	tests/core/crowds.c \
	tests/core/declared-motion.c \
	tests/core/events.c \
	tests/core/fields-model.c \
	tests/core/fields.c \
	tests/core/grid-model.c \
	tests/core/handles.c \
	tests/core/inspect.c \
	tests/core/instances.c \
	tests/core/large-grids.c \
	tests/core/large-worlds.c \
	tests/core/misuse.c \
	tests/core/mixed-worlds.c \
	tests/core/move-calls.c \
	tests/core/move-cases.c \
	tests/core/move-model.c \
	tests/core/move-properties.c \
	tests/core/name-map.c \
	tests/core/partner-maps.c \
	tests/core/paths.c \
	tests/core/placing.c \
	tests/core/platform-cases.c \
	tests/core/platform-model.c \
	tests/core/plugins.c \
	tests/core/pushing.c \
	tests/core/queries.c \
	tests/core/random-callbacks.c \
	tests/core/registry.c \
	tests/core/responses.c \
	tests/core/round-platforms.c \
	tests/core/round.c \
	tests/core/snapshot-contents.c \
	tests/core/snapshots.c \
	tests/core/spawning.c \
	tests/core/tree.c \
	tests/core/versions.c \
	tests/core/view-query.c \
	tests/core/walking.c

# These count allocations or compare with floating point, which not all of tests/matrix can.
CORE_NATIVE_TESTS = \
	tests/core/grids.c \
	tests/core/maths.c \
	tests/core/selections.c \
	tests/core/memory/allocator.c \
	tests/core/memory/allocator.h \
	tests/core/memory/out-of-memory.c \
	tests/core/memory/steady.c \
	tests/core/memory/tree-growth.c

# It links the core's own objects, so that --wrap reaches their allocations.
check_PROGRAMS += tests/core/core
TESTS += tests/core/core
tests_core_core_SOURCES = $(CORE_TEST_SUPPORT) $(CORE_TESTS) $(CORE_NATIVE_TESTS) \
	tests/core/support/check-runner.c
tests_core_core_CPPFLAGS = $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS)
tests_core_core_LDADD = $(lib_libvg3obj_la_OBJECTS) $(SUITE_LIBS)
EXTRA_tests_core_core_DEPENDENCIES = lib/libvg3obj.la
tests_core_core_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free

TESTS += tests/core/layers.sh
EXTRA_DIST += tests/core/layers.sh tests/core/threads.c
CLEANFILES += tests/core/threads
PHONY_TARGETS += check-threads
check-threads:
	$(MKDIR_P) tests/core
	$(AM_V_CCLD)$(CC) -std=c11 -O1 -g -fsanitize=thread -pthread $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS) \
	    -o tests/core/threads $(addprefix $(top_srcdir)/,$(filter %.c,$(CORE_SOURCES)) tests/suite.c \
	    $(addprefix tests/core/,threads.c $(addprefix support/,full-game.c check-runner.c fixture.c \
	    harness.c))) $(CHECK_LIBS)
	TSAN_OPTIONS=halt_on_error=1 CK_DEFAULT_TIMEOUT=120 tests/core/threads

include tests/matrix/local.mk
