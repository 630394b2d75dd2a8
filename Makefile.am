# One non-recursive build. Each folder's local.mk adds to the lists below.

# SDL.h would include all of x86's intrinsics, which take longer to compile than most of our files.
AM_CPPFLAGS = -I$(top_srcdir)/lib/include -D_DEFAULT_SOURCE -DSDL_DISABLE_IMMINTRIN_H
AM_CFLAGS = -std=c11 -Wall -Wextra $(STRICT_CFLAGS) -fvisibility=hidden
# The static libraries take the shared ones' objects, so that each file is compiled only once.
%.lo: AM_LIBTOOLFLAGS = --tag=disable-static

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
include_HEADERS =
pkginclude_HEADERS =
pkgconfig_DATA =
dist_man_MANS =
dist_doc_DATA = README.md NEWS
TESTS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = build-aux/install-packages build-aux/seal-archive build-aux/check-layers \
	.clang-format .clang-tidy
PHONY_TARGETS =
INSTALL_HOOKS =
UNINSTALL_HOOKS =
CLEAN_HOOKS =

include lib/common/local.mk
include lib/core/local.mk
include tests/local.mk
include tests/core/local.mk
include tests/install/local.mk
include bench/local.mk
include doc/local.mk
include build-aux/lint.mk
if HOST
include lib/host/local.mk
include cli/local.mk
include build-aux/kit/local.mk
include objects/local.mk
include game/local.mk
include examples/local.mk
include tests/host/local.mk
include tests/level/local.mk
include tests/session/local.mk
include tests/rollback/local.mk
include tests/online/local.mk
include tests/game/local.mk
include tests/release/local.mk
include tests/ports/local.mk
endif

install-data-hook: $(INSTALL_HOOKS)
uninstall-hook: $(UNINSTALL_HOOKS)
	for folder in '$(pkgincludedir)' '$(pkgincludedir)-host' '$(pkglibdir)' '$(pkgdatadir)' '$(docdir)'; do \
	    test ! -d "$(DESTDIR)$$folder" || find "$(DESTDIR)$$folder" -type d -empty -delete; done
clean-local: $(CLEAN_HOOKS)

# A static library keeps its internal symbols global until it is merged into one object.
install-exec-hook:
	for library in $(notdir $(lib_LTLIBRARIES:.la=.a)); do \
	    $(SHELL) $(top_srcdir)/build-aux/seal-archive "$(DESTDIR)$(libdir)/$$library" \
	        '$(LD)' '$(OBJCOPY)' '$(AR)' || exit 1; done
	if test -z "$(DESTDIR)" && test -w /etc/ld.so.cache; then PATH="$$PATH:/sbin" ldconfig; fi

# In a checkout, an edited build file runs the committed `configure` again. The stamp is touched
# first, as configure itself calls make.
-include $(if $(wildcard $(top_srcdir)/configure.generated),.configured)
.configured: $(filter %.mk,$(am__DIST_COMMON)) $(top_srcdir)/Makefile.am $(top_srcdir)/configure.ac
	$(AM_V_at)test -f $@ || { touch $@; exit 0; }; touch $@; \
	eval "$(top_srcdir)/configure --quiet $$(./config.status --config)"
DISTCLEANFILES = .configured

dist-hook:
	if test -f $(top_srcdir)/configure.generated; then \
	    rm -f $(distdir)/configure && cp $(top_srcdir)/configure.generated $(distdir)/configure; fi

.PHONY: $(PHONY_TARGETS) $(INSTALL_HOOKS) $(UNINSTALL_HOOKS) $(CLEAN_HOOKS)
