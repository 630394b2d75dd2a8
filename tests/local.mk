# What every test shares. A Check suite defines `test_suite` and links $(SUITE_LIBS).
# A shell test sources tests/common.sh.

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
STAGE = $(abs_top_builddir)/tests/stage
AM_TESTS_ENVIRONMENT = \
	export top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	    TEST_BINDIR='$(STAGE)$(bindir)' TEST_LIBDIR='$(STAGE)$(libdir)' \
	    TEST_DATADIR='$(STAGE)$(datadir)' TEST_INCLUDEDIR='$(STAGE)$(includedir)' \
	    XDG_CACHE_HOME='$(STAGE)/cache' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' \
	    LDFLAGS='$(LDFLAGS)' SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy CK_DEFAULT_TIMEOUT=120;

SUITE_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests $(CHECK_CFLAGS)
SUITE_LIBS = tests/libsuite.la $(CHECK_LIBS)
check_LTLIBRARIES += tests/libsuite.la
tests_libsuite_la_SOURCES = tests/suite.c tests/suite.h
tests_libsuite_la_CPPFLAGS = $(SUITE_CPPFLAGS)
EXTRA_DIST += tests/common.sh

if !HAVE_CHECK
tests/libsuite_la-suite.lo: need-check
endif
PHONY_TARGETS += need-check
need-check:
	@echo "The tests need Check: install the package check, and run configure again." >&2; exit 1

# The shell tests use the project as installed, staged under tests/stage.
check_DATA = test-stage
PHONY_TARGETS += test-stage
test-stage: all-am
	$(AM_V_GEN)rm -rf '$(STAGE)' && $(MKDIR_P) tests && \
	$(MAKE) $(AM_MAKEFLAGS) install-am DESTDIR='$(STAGE)' >tests/stage.log 2>&1 || \
	    { cat tests/stage.log; exit 1; }
	$(AM_V_at)sed -i 's|^\([a-z_]*\)=/|\1=$(STAGE)/|' '$(STAGE)$(pkgconfigdir)'/*.pc

CLEAN_HOOKS += clean-stage
clean-stage:
	rm -rf '$(STAGE)' tests/stage.log
