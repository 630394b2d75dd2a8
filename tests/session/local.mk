SESSION_SUITES = tests/session/files tests/session/history tests/session/keys tests/session/plugins
SESSION_SHELL_TESTS = \
	tests/session/replay.sh \
	tests/session/rollback.sh \
	tests/session/scaffold.sh \
	tests/session/tutorial.sh
check_PROGRAMS += $(SESSION_SUITES)
TESTS += $(SESSION_SUITES) $(SESSION_SHELL_TESTS)
EXTRA_DIST += $(SESSION_SHELL_TESTS) \
	tests/session/common.sh \
	tests/session/counter.c \
	tests/session/format-1.play \
	tests/session/format-1.save \
	tests/session/fuzz.c \
	tests/session/hive.level \
	tests/session/pilot.c

SESSION_CPPFLAGS = $(SUITE_CPPFLAGS) $(COMMON_CPPFLAGS) $(SDL_CFLAGS)
SCRATCH_FILES = tests/session/scratch.c tests/session/scratch.h
HIVE_FILES = tests/session/hive.c tests/session/hive.h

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
LINT_CPPFLAGS += -DVARIANT_FOLDER='""'
