# It links the libraries' objects, so that --wrap can fail their allocations. The arena is built
# again, to make each of its pieces an allocation.
check_PROGRAMS += tests/level/levels
TESTS += tests/level/levels tests/level/check.sh
tests_level_levels_SOURCES = \
	lib/host/base/arena.c \
	tests/level/all-mistakes.c \
	tests/level/grids.c \
	tests/level/no-memory.c \
	tests/level/spawning.c \
	tests/level/support.c \
	tests/level/support.h \
	tests/level/text.c \
	tests/level/types.c \
	tests/level/types.h
tests_level_levels_CPPFLAGS = $(HOST_CPPFLAGS) $(SUITE_CPPFLAGS) -DVG3_ARENA_UNSHARED \
	-DMAPS='"$(abs_top_srcdir)/tests/level/maps"'
LEVEL_TEST_OBJECTS = $(filter-out %-arena.lo,$(HOST_OBJECTS)) $(lib_libvg3obj_la_OBJECTS)
tests_level_levels_LDADD = $(SUITE_LIBS) $(LEVEL_TEST_OBJECTS) $(HOST_SYSTEM_LIBS)
tests_level_levels_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free
if TMX
TESTS += tests/level/rules.sh tests/level/tiled.sh tests/level/tiled-json.sh
tests_level_levels_SOURCES += \
	tests/level/json.c \
	tests/level/rules.c \
	tests/level/scenery.c \
	tests/level/tiled-mistakes.c \
	tests/level/tiled-warnings.c \
	tests/level/tiled.c
tests_level_levels_LDFLAGS += -Wl,--wrap=XML_ParserCreate,--wrap=inflateInit2_
endif

EXTRA_DIST += \
	tests/level/against-tiled.sh \
	tests/level/check.sh \
	tests/level/fuzz/run.sh \
	tests/level/hills \
	tests/level/fuzz/target.c \
	tests/level/maps \
	tests/level/tiled-json.sh \
	tests/level/rules.sh \
	tests/level/tiled.sh

PHONY_TARGETS += check-tiled
check-tiled: test-stage
	@$(AM_TESTS_ENVIRONMENT) $(SHELL) $(abs_top_srcdir)/tests/level/against-tiled.sh

# `make fuzz-levels` needs clang and libclang-rt-dev.
FUZZ_LEVEL_SECONDS = 600
FUZZ_LEVEL_FILES = tests/level/fuzz/target.c tests/level/types.c $(HOST_SOURCES) $(CORE_SOURCES)
PHONY_TARGETS += fuzz-levels fuzz-level-text fuzz-level-tmx fuzz-level-json
fuzz-levels: fuzz-level-text fuzz-level-tmx fuzz-level-json
fuzz-level-text fuzz-level-tmx fuzz-level-json: fuzz-level-%: tests/level/fuzz-any
	$(SHELL) $(top_srcdir)/tests/level/fuzz/run.sh '$(abs_top_builddir)/$<' \
	    '$(abs_top_srcdir)/tests/level/maps' $* $(FUZZ_LEVEL_SECONDS)
tests/level/fuzz-any: $(FUZZ_LEVEL_FILES)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && clang -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all $(DEFS) $(HOST_CPPFLAGS) -DVG3_ARENA_UNSHARED \
	    -Wl,--wrap=stat -o $@ $(filter %.c,$^) $(HOST_SYSTEM_LIBS)

CLEAN_HOOKS += clean-level-fuzzers
clean-level-fuzzers:
	rm -rf tests/level/fuzz-any*
