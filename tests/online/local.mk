# Online games between processes on loopback. `make check-online` runs the long versions.
ONLINE_TOOLS = tests/online/chase tests/online/flood tests/online/relay
ONLINE_SHELL_TESTS = tests/online/play.sh tests/online/refusals.sh
check_PROGRAMS += $(ONLINE_TOOLS) tests/online/parts
TESTS += $(ONLINE_SHELL_TESTS) tests/online/parts
EXTRA_DIST += $(ONLINE_SHELL_TESTS) tests/online/common.sh tests/online/fuzz.c \
	tests/online/long.sh tests/online/menu.sh tests/online/only-loopback.c tests/online/scripted.c

tests_online_parts_SOURCES = tests/online/parts.c
tests_online_parts_CPPFLAGS = $(SUITE_CPPFLAGS) $(HOST_CPPFLAGS)
tests_online_parts_LDADD = $(SUITE_LIBS) $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)

tests_online_chase_SOURCES = tests/online/chase.c
tests_online_chase_LDADD = $(HOST_LIBS)

tests_online_relay_SOURCES = tests/online/relay.c tests/online/loopback.h

tests_online_flood_SOURCES = tests/online/flood.c tests/online/loopback.h
tests_online_flood_CPPFLAGS = $(HOST_CPPFLAGS)
tests_online_flood_LDADD = $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)

# These mostly wait, so run them side by side with -j.
ONLINE_CASES = two four coming_back crash no_host flood sunnyboy horde clocks
PHONY_TARGETS += check-online check-online-menu $(ONLINE_CASES:%=check-online-%)
check-online: $(ONLINE_CASES:%=check-online-%) check-online-menu
$(ONLINE_CASES:%=check-online-%): check-online-%: test-stage $(ONLINE_TOOLS) tests/game/pilot
	$(AM_V_GEN)$(AM_TESTS_ENVIRONMENT) $(SHELL) '$(abs_top_srcdir)/tests/online/long.sh' $*
check-online-menu: test-stage
	$(AM_V_GEN)$(AM_TESTS_ENVIRONMENT) $(SHELL) '$(abs_top_srcdir)/tests/online/menu.sh'

# Needs clang with libFuzzer. What it finds, and its corpus, are kept in tests/online/fuzzing/.
FUZZ_ONLINE_SECONDS = 600
PHONY_TARGETS += fuzz-online
fuzz-online:
	$(MKDIR_P) tests/online/fuzzing/corpus
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    $(DEFS) $(HOST_CPPFLAGS) -o tests/online/fuzzing/fuzzer \
	    $(addprefix $(top_srcdir)/,$(filter-out %.h %/transport.c %/clock_posix.c %/random_posix.c, \
	        tests/online/fuzz.c $(HOST_SOURCES) $(CORE_SOURCES))) $(HOST_SYSTEM_LIBS)
	cd tests/online/fuzzing && XDG_DATA_HOME="$$PWD/data" ./fuzzer -timeout=20 -max_len=1024 -len_control=0 \
	    -max_total_time=$(FUZZ_ONLINE_SECONDS) -malloc_limit_mb=256 -close_fd_mask=2 corpus

CLEAN_HOOKS += clean-fuzz-online
clean-fuzz-online:
	rm -rf tests/online/fuzzing
