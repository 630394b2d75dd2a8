SESSION_SUITES = tests/session/failures tests/session/files tests/session/history \
	tests/session/keys tests/session/plugins tests/session/slots
SESSION_SHELL_TESTS = \
	tests/session/crash.sh \
	tests/session/patches.sh \
	tests/session/replay.sh \
	tests/session/new-game.sh \
	tests/session/scaffold.sh \
	tests/session/tutorial.sh
check_PROGRAMS += $(SESSION_SUITES)
TESTS += $(SESSION_SUITES) $(SESSION_SHELL_TESTS)
if TMX
TESTS += tests/session/map-edits.sh
endif
EXTRA_DIST += $(SESSION_SHELL_TESTS) \
	tests/session/common.sh \
	tests/session/counter.c \
	tests/session/format-1-map.save \
	tests/session/format-1-timers.play \
	tests/session/format-1.play \
	tests/session/format-1.save \
	tests/session/fuzz.c \
	tests/session/hive.level \
	tests/session/map-edits.sh \
	tests/session/patched.c \
	tests/session/patched.level \
	tests/session/patched.tmx \
	tests/session/pilot.c

SESSION_CPPFLAGS = $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS) $(SDL_CFLAGS)
SCRATCH_FILES = tests/session/scratch.c tests/session/scratch.h
HIVE_FILES = tests/session/hive.c tests/session/hive.h

# It links the libraries' objects, so that --wrap can fail their allocations and writes.
tests_session_failures_SOURCES = tests/session/failures.c tests/core/memory/allocator.c \
	$(SCRATCH_FILES) $(HIVE_FILES)
tests_session_failures_CPPFLAGS = $(SESSION_CPPFLAGS) \
	-DVARIANT_FOLDER='"$(abs_top_builddir)/tests/session"' \
	-DSOURCE_FOLDER='"$(abs_top_srcdir)/tests/session"'
tests_session_failures_LDADD = $(SUITE_LIBS) $(HOST_OBJECTS) $(lib_libvg3obj_la_OBJECTS) \
	$(HOST_SYSTEM_LIBS)
tests_session_failures_LDFLAGS = -export-dynamic \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free \
	-Wl,--wrap=write,--wrap=fsync,--wrap=fflush,--wrap=rename
EXTRA_tests_session_failures_DEPENDENCIES = lib/libvg3obj.la lib/libvg3obj-host.la

tests_session_slots_SOURCES = tests/session/slots.c $(SCRATCH_FILES) $(HIVE_FILES)
tests_session_slots_CPPFLAGS = $(SESSION_CPPFLAGS)
tests_session_slots_LDADD = $(SUITE_LIBS) $(HOST_LIBS)

tests_session_files_SOURCES = tests/session/files.c $(SCRATCH_FILES) $(HIVE_FILES)
tests_session_files_CPPFLAGS = $(SESSION_CPPFLAGS)
tests_session_files_LDADD = $(SUITE_LIBS) $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)

tests_session_history_SOURCES = tests/session/history.c $(HIVE_FILES)
tests_session_history_CPPFLAGS = $(SESSION_CPPFLAGS)
tests_session_history_LDADD = $(SUITE_LIBS) $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)

tests_session_keys_SOURCES = tests/session/keys.c $(SCRATCH_FILES) $(HIVE_FILES)
tests_session_keys_CPPFLAGS = $(SESSION_CPPFLAGS)
tests_session_keys_LDADD = $(SUITE_LIBS) $(HOST_LIBS) $(SDL_LIBS)

tests_session_plugins_SOURCES = tests/session/plugins.c $(SCRATCH_FILES)
tests_session_plugins_CPPFLAGS = $(SESSION_CPPFLAGS) \
	-DVARIANT_FOLDER='"$(abs_top_builddir)/tests/session"'
tests_session_plugins_LDADD = $(SUITE_LIBS) $(HOST_LIBS) -ldl

# Plug-ins for the tests. They take the libraries' functions from the program that loads them.
COUNTER_VARIANTS = plain faster wider reversioned upgraded sticky pairs other \
	entryless foreign duplicate unresolved
TEST_PLUGINS = tests/session/hive.so tests/session/pilot.so \
	$(COUNTER_VARIANTS:%=tests/session/counter-%.so)
check_DATA += $(TEST_PLUGINS)
CLEANFILES += $(TEST_PLUGINS)
BUILD_TEST_PLUGIN = $(AM_V_CCLD)$(MKDIR_P) $(@D) && \
	$(CC) $(AM_CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -shared -fPIC -o $@ $<
tests/session/%.so: tests/session/%.c $(pkginclude_HEADERS) $(hostinclude_HEADERS)
	$(BUILD_TEST_PLUGIN)
tests/session/counter-%.so: tests/session/counter.c $(pkginclude_HEADERS)
	$(BUILD_TEST_PLUGIN) -DVARIANT_$* $(if $(filter sticky,$*),-z nodelete)

# Needs clang with libFuzzer. What it finds, and its corpus, are kept in tests/session/fuzz-NAME/.
FUZZ_SESSIONS_SECONDS = 600
PHONY_TARGETS += fuzz-sessions fuzz-saves fuzz-recordings
fuzz-sessions: fuzz-saves fuzz-recordings
fuzz-saves fuzz-recordings:
	$(MKDIR_P) tests/session/$@/seeds tests/session/$@/corpus
	cp -f $(srcdir)/tests/session/hive.level tests/session/$@
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    $(DEFS) $(HOST_CPPFLAGS) \
	    $(if $(filter fuzz-recordings,$@),-DFUZZ_RECORDINGS) -o tests/session/$@/fuzzer \
	    $(addprefix $(top_srcdir)/,$(filter %.c,tests/session/fuzz.c $(HIVE_FILES) \
	        $(HOST_SOURCES) $(CORE_SOURCES))) $(HOST_SYSTEM_LIBS)
	cd tests/session/$@ && ./fuzzer -max_total_time=$(FUZZ_SESSIONS_SECONDS) -timeout=20 \
	    -max_len=8192 -malloc_limit_mb=256 corpus seeds

CLEAN_HOOKS += clean-fuzz-sessions
clean-fuzz-sessions:
	rm -rf tests/session/fuzz-saves tests/session/fuzz-recordings
LINT_CPPFLAGS += -DVARIANT_FOLDER='""' -DSOURCE_FOLDER='""'
