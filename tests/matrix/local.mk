# `make check-matrix`: the core's tests and two long games, with other compilers and on other
# platforms. It installs the Debian packages that it needs.

EXTRA_DIST += tests/matrix/run tests/matrix/runner.c
PHONY_TARGETS += check-matrix
check-matrix:
	$(top_srcdir)/tests/matrix/run tests/matrix/build tests/matrix/runner.c \
	    $(filter %.c,$(CORE_SOURCES) $(CORE_TEST_SUPPORT) $(CORE_TESTS))

# Two short games alone, with two compilers.
PHONY_TARGETS += check-matrix-small
check-matrix-small:
	PLATFORMS='gcc-O0 clang-O0' $(top_srcdir)/tests/matrix/run tests/matrix/build -DSMALL \
	    tests/matrix/runner.c $(filter %.c,$(CORE_SOURCES) $(CORE_TEST_SUPPORT))

CLEAN_HOOKS += clean-matrix
clean-matrix:
	rm -rf tests/matrix/build
