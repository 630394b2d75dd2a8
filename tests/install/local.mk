# Tests of the installed files, as a user's build uses them.

INSTALL_TESTS = \
	tests/install/fields.sh \
	tests/install/headers.sh \
	tests/install/manual-style.sh \
	tests/install/synopses.sh \
	tests/install/symbols.sh \
	tests/install/uninstall.sh
TESTS += $(INSTALL_TESTS)
EXTRA_DIST += $(INSTALL_TESTS) tests/install/manual-style.c tests/install/samples.sh
if HOST
TESTS += tests/install/samples.sh
endif
