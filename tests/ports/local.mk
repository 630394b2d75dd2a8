# `make check-ports` ships two games for each target and plays them; PORTS=linux picks some. It
# installs the Debian packages that it needs, and leaves its screenshots in build/ports.

PORTS ?= $(KIT_TARGETS)
EXTRA_DIST += tests/ports/README.md tests/ports/run tests/ports/games.sh tests/ports/linux.sh
EXTRA_DIST += tests/ports/web.sh tests/ports/chromium.mjs tests/ports/player.mjs \
	tests/ports/page.mjs tests/ports/page-game.c
EXTRA_DIST += tests/ports/windows.sh tests/ports/windows-files.c tests/ports/windows-font.c

PHONY_TARGETS += check-ports
check-ports: test-stage
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(PORTS:%=kit-%) $(PORTS:%=ship-%) DESTDIR='$(STAGE)'
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) bash '$(top_srcdir)/tests/ports/run' $(PORTS)
	$(AM_V_at)$(if $(filter web,$(PORTS)),$(MAKE) $(AM_MAKEFLAGS) check-page)

# All that the web page does round a game. The game's name must stay text.
PAGE_TEST = build/ports/page
PAGE_TEST_NAME = '<b>"a" \1 &amp; $$x é'
PHONY_TARGETS += check-page
check-page: build-kit-web
	$(AM_V_at)'$(top_srcdir)/build-aux/install-packages' chromium nodejs
	$(AM_V_at)rm -rf $(PAGE_TEST) && $(MKDIR_P) $(PAGE_TEST)
	$(AM_V_at)$(SHIP) --output $(PAGE_TEST)/game.zip web $(PAGE_TEST_NAME) \
	    '$(top_srcdir)/tests/ports/page-game.c'
	$(AM_V_at)unzip -q $(PAGE_TEST)/game.zip -d $(PAGE_TEST)/game
	$(AM_V_at)node '$(top_srcdir)/tests/ports/page.mjs' $(PAGE_TEST) $(PAGE_TEST_NAME)

# What of this and of check-matrix is quick, and needs no kit.
EXTRA_DIST += tests/ports/compile-windows
PHONY_TARGETS += check-portable check-windows-sources
check-portable: check-windows-sources check-matrix-small
check-windows-sources:
	$(AM_V_GEN)'$(top_srcdir)/tests/ports/compile-windows' \
	    $(filter lib/host/%.c,$(KIT_PORTABLE) $(KIT_PLATFORM_windows)) -- -std=c11 -Wall -Wextra \
	    $(STRICT_CFLAGS) $(KIT_DEFINES) -DSDL_MAIN_HANDLED -DSDL_DISABLE_IMMINTRIN_H -D_DEFAULT_SOURCE \
	    -DBINDIR='""' -DLIBDIR='""' -DPKGLIBDIR='""' -DPKGDATADIR='""'

CLEAN_HOOKS += clean-ports
clean-ports:
	rm -rf build/ports
