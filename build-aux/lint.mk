# `make lint` holds the libraries to their layers, and all C code to .clang-format and .clang-tidy.
# It needs a checkout, with the host.

LINTED = $(addprefix $(top_srcdir)/,$(shell git -C $(top_srcdir) ls-files '*.c' '*.h'))
LINT_CPPFLAGS =
# The analyzer's default budget of paths would take most of the time that CI has.
LINT_FLAGS = -std=c11 $(DEFS) $(HOST_CPPFLAGS)  $(SUITE_CPPFLAGS) -iquote . \
	-iquote cli $(LINT_CPPFLAGS) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=10000

PHONY_TARGETS += lint lint-layers
lint-layers:
	$(AM_V_GEN)$(top_srcdir)/build-aux/check-layers $(top_srcdir)/lib/core $(CORE_LAYERS)
	$(AM_V_at)$(top_srcdir)/build-aux/check-layers $(top_srcdir)/lib/host $(HOST_LAYERS)
	$(AM_V_at)! grep -n '^ *# *include "' $(top_srcdir)/lib/common/*.h | grep -v '"common/[a-z_]*\.h"'

# One file a call: clang-tidy 14 reports false faults with va_list in all files after the first.
# It has no headers for Windows.
lint: lint-layers $(BUILT_SOURCES)
	$(AM_V_GEN)clang-format --dry-run --Werror $(LINTED)
	$(AM_V_at)printf '%s\n' $(filter-out %windows.c %windows-files.c,$(filter %.c,$(LINTED))) | \
	    xargs -P "$$(nproc)" -I FILE clang-tidy --quiet FILE -- $(LINT_FLAGS)
