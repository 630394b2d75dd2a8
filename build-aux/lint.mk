# `make lint` holds all C code to .clang-format and .clang-tidy. It needs a checkout, with the host.

LINTED = $(addprefix $(top_srcdir)/,$(shell git -C $(top_srcdir) ls-files '*.c' '*.h'))
LINT_FLAGS = -std=c11 $(DEFS) $(HOST_CPPFLAGS) $(SUITE_CPPFLAGS) -I. -Icli -I$(top_srcdir) $(LINT_CPPFLAGS)
LINT_CPPFLAGS =

PHONY_TARGETS += lint
# One file a call: clang-tidy 14 reports false faults with va_list in all files after the first.
lint: $(BUILT_SOURCES)
	$(AM_V_GEN)clang-format --dry-run --Werror $(LINTED)
	$(AM_V_at)printf '%s\n' $(filter %.c,$(LINTED)) | \
	    xargs -P "$$(nproc)" -I FILE clang-tidy --quiet FILE -- -fno-caret-diagnostics $(LINT_FLAGS)
