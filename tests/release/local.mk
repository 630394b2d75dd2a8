# Programs and files of the release keep working. See README.md in this folder.

RELEASE_TESTS = \
	tests/release/test-manual.sh \
	tests/release/test-programs.sh \
	tests/release/test-scene.sh \
	tests/release/test-sunnyboy-rules.sh \
	tests/release/test-sunnyboy-saves.sh
TESTS += $(RELEASE_TESTS)
EXTRA_DIST += $(RELEASE_TESTS) tests/release/README.md tests/release/common.sh \
	tests/release/expected tests/release/files tests/release/making tests/release/programs
