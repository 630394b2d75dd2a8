# The benchmark. Only `make bench`, `make bench-doc` and its smoke tests build it.

BENCH_SHARED = bench/measure.c bench/measure.h bench/table.c bench/table.h

EXTRA_PROGRAMS += bench/bench
bench_bench_SOURCES = $(BENCH_SHARED) \
	bench/baseline.h \
	bench/baseline_chipmunk.c \
	bench/baseline_grid.c \
	bench/baseline_move.h \
	bench/baseline_world.h \
	bench/chart.c \
	bench/chart.h \
	bench/chipmunk_index.h \
	bench/features.c \
	bench/tile_grids.c \
	bench/game.c \
	bench/game.h \
	bench/grid.c \
	bench/grid.h \
	bench/hard_platforms.c \
	bench/hard_queries.c \
	bench/hard_shapes.c \
	bench/horde.c \
	bench/horde.h \
	bench/horde_grid.c \
	bench/horde_library.c \
	bench/implementation.c \
	bench/implementation.h \
	bench/main.c \
	bench/moves.c \
	bench/operation_list.c \
	bench/operations.c \
	bench/operations.h \
	bench/options.h \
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

if HAVE_CHIPMUNK
check_PROGRAMS += bench/bench
TESTS += bench/smoke.sh
else
$(bench_bench_OBJECTS): need-chipmunk
endif
EXTRA_DIST += bench/frame_smoke.sh bench/rollback_smoke.sh bench/run bench/smoke.sh bench/traffic

# These run in an empty folder, against the project as installed.
BENCH_OF_HOST =
if HOST
BENCH_OF_HOST += bench/startup$(EXEEXT)
check_PROGRAMS += bench/startup
bench_startup_SOURCES = $(BENCH_SHARED) bench/startup.c
bench_startup_LDADD = lib/libvg3obj.la
bench_startup_LDFLAGS = -no-install

BENCH_OF_HOST += bench/rollback$(EXEEXT)
check_PROGRAMS += bench/rollback
TESTS += bench/rollback_smoke.sh
bench_rollback_SOURCES = $(BENCH_SHARED) bench/rollback.c
bench_rollback_CPPFLAGS = $(AM_CPPFLAGS) $(COMMON_CPPFLAGS)
bench_rollback_LDADD = $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)
bench_rollback_LDFLAGS = -no-install

# This one needs a display, which bench/run starts.
BENCH_OF_FRAME = bench/frame$(EXEEXT)
check_PROGRAMS += bench/frame
TESTS += bench/frame_smoke.sh
BENCH_FRAME_SCENES = bench/frame.h bench/frame_host.c bench/frame_plain.c bench/frame_scenes.c
bench_frame_SOURCES = $(BENCH_SHARED) $(BENCH_FRAME_SCENES) bench/frame.c
bench_frame_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
bench_frame_LDADD = $(HOST_LIBS) $(SDL_LIBS) -lm
bench_frame_LDFLAGS = -no-install

if TMX
BENCH_OF_HOST += bench/walls$(EXEEXT)
check_PROGRAMS += bench/walls
bench_walls_SOURCES = $(BENCH_SHARED) bench/walls.c
bench_walls_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
bench_walls_LDADD = $(HOST_LIBS) $(SDL_LIBS)
bench_walls_LDFLAGS = -no-install

BENCH_OF_HOST += bench/load$(EXEEXT)
check_PROGRAMS += bench/load
bench_load_SOURCES = $(BENCH_SHARED) bench/load.c
bench_load_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS) $(TMX_CFLAGS) $(ZSTD_CFLAGS)
bench_load_LDADD = $(HOST_LIBS) $(SDL_LIBS) $(TMX_LIBS) $(ZSTD_LIBS)
bench_load_LDFLAGS = -no-install
endif
endif

BENCH_RUN = $(AM_TESTS_ENVIRONMENT) BENCH_OF_HOST='$(BENCH_OF_HOST)' BENCH_FLAGS='$(BENCH_FLAGS)' \
	BENCH_OF_FRAME='$(BENCH_OF_FRAME)' $(SHELL) $(top_srcdir)/bench/run --tune $(BENCH_FLAGS)
BENCH_PAGE = $(top_srcdir)/doc/benchmark.md
CLEANFILES += bench/page.md bench/chart.svg

PHONY_TARGETS += need-chipmunk bench bench-doc
need-chipmunk:
	@echo "The benchmark needs Chipmunk: install the package libchipmunk-dev," \
	    "and run configure again." >&2; exit 1

bench: bench/bench$(EXEEXT) $(BENCH_OF_FRAME) $(BENCH_OF_HOST) $(ONLINE_TOOLS) test-stage
	@$(BENCH_RUN)

# Rewrites the page from its heading "Results" on, but only after a run that succeeded.
bench-doc: bench/bench$(EXEEXT) $(BENCH_OF_FRAME) $(BENCH_OF_HOST) $(ONLINE_TOOLS) test-stage
	@{ sed '/^## Results$$/q' $(BENCH_PAGE) && echo; } >bench/page.md
	$(AM_V_GEN)$(BENCH_RUN) --chart '$(abs_top_builddir)/bench/chart.svg' >>bench/page.md
	@$(MKDIR_P) $(top_srcdir)/doc/images
	@sed '$$d' bench/page.md >$(BENCH_PAGE)
	@cp bench/chart.svg $(top_srcdir)/doc/images/benchmark.svg

# The frame and the moves as WebAssembly.
EXTRA_DIST += bench/web/build bench/web/frame_web.c bench/web/frames.mjs bench/web/libraries.sh \
	bench/web/run
BENCH_WEB = build/bench-web
BENCH_WEB_RUN = $(SHELL) $(top_srcdir)/bench/web/run $(BENCH_WEB) $(BENCH_FLAGS)
bench_sources_in = $(addprefix $(top_srcdir)/,$(filter %.c,$(1)))

PHONY_TARGETS += build-bench-web bench-web bench-web-doc
build-bench-web: build-kit-web
	$(AM_V_GEN)$(SHELL) $(top_srcdir)/bench/web/build $(BENCH_WEB) $(KIT_OUTPUT)/kits/web \
	    '$(KIT_BUILD)' $(call bench_sources_in,$(bench_bench_SOURCES))
	$(AM_V_at)$(SHIP) --output $(BENCH_WEB)/frame.zip web frame \
	    $(call bench_sources_in,$(BENCH_SHARED) $(BENCH_FRAME_SCENES) bench/web/frame_web.c) \
	    -- -iquote $(top_srcdir)/lib -I$(KIT_OUTPUT)/kits/web/include/SDL2
	$(AM_V_at)unzip -qo $(BENCH_WEB)/frame.zip -d $(BENCH_WEB)/frame

bench-web: build-bench-web
	@$(BENCH_WEB_RUN)

# Rewrites the page between its headings "Results as WebAssembly" and "Results".
bench-web-doc: build-bench-web
	@{ sed '/^## Results as WebAssembly$$/q' $(BENCH_PAGE) && echo; } >bench/page.md
	$(AM_V_GEN)$(BENCH_WEB_RUN) >>bench/page.md
	@sed -n '/^## Results$$/,$$p' $(BENCH_PAGE) >>bench/page.md
	@cp bench/page.md $(BENCH_PAGE)

CLEAN_HOOKS += clean-bench-web
clean-bench-web:
	rm -rf $(BENCH_WEB)
