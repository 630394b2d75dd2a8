# `make check-ports` ships two games for each target and plays them; PORTS=linux picks some. It
# installs the Debian packages that it needs, and leaves its screenshots in build/ports.

PORTS ?= $(KIT_TARGETS)
EXTRA_DIST += tests/ports/README.md tests/ports/run tests/ports/games.sh tests/ports/linux.sh
EXTRA_DIST += tests/ports/windows.sh tests/ports/windows-files.c

PHONY_TARGETS += check-ports
check-ports: test-stage
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(PORTS:%=kit-%) $(PORTS:%=ship-%) DESTDIR='$(STAGE)'
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) bash '$(top_srcdir)/tests/ports/run' $(PORTS)

CLEAN_HOOKS += clean-ports
clean-ports:
	rm -rf build/ports
