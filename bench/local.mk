# The benchmark. Only `make bench`, `make bench-doc` and one smoke test build it.

BENCH_SOURCES_SHARED = bench/measure.c bench/measure.h bench/table.c bench/table.h
BENCH_PROGS = bench/bench$(EXEEXT)

EXTRA_PROGRAMS += bench/bench
bench_bench_SOURCES = $(BENCH_SOURCES_SHARED) \
	bench/chart.c \
	bench/chart.h \
	bench/chipmunk_index.h \
	bench/cliffs.c \
	bench/contender.c \
	bench/contender.h \
	bench/features.c \
	bench/game.c \
	bench/game.h \
	bench/grid.c \
	bench/grid.h \
	bench/main.c \
	bench/moves.c \
	bench/operation_list.c \
	bench/operations.c \
	bench/operations.h \
	bench/options.h \
	bench/peer.h \
	bench/peer_chipmunk.c \
	bench/peer_grid.c \
	bench/peer_move.h \
	bench/peer_world.h \
	bench/queries.c \
	bench/rect.h \
	bench/scene.c \
	bench/scene.h \
	bench/spawning.c \
	bench/style_managed.c \
	bench/style_manual.c \
	bench/style_velocity.c
bench_bench_LDADD = lib/libvg3obj.la -lchipmunk -lm
bench_bench_LDFLAGS = -no-install

if !HAVE_CHIPMUNK
$(bench_bench_OBJECTS): need-chipmunk
endif
PHONY_TARGETS += need-chipmunk bench
need-chipmunk:
	@echo "The benchmark needs Chipmunk: install the package libchipmunk-dev," \
	    "and run configure again." >&2; exit 1

bench: $(BENCH_PROGS)
	@bench/bench $(BENCH_FLAGS)
