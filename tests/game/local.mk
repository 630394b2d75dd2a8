GAME_TEST_CPPFLAGS = $(SUITE_CPPFLAGS) -DGAME_DATA='"$(abs_top_builddir)/$(GAME_DATA_DIR)"'

check_PROGRAMS += tests/game/objects tests/game/rules tests/game/pilot
tests_game_objects_SOURCES = tests/game/objects.c tests/game/world.h
tests_game_objects_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_objects_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_rules_SOURCES = tests/game/rules.c tests/game/world.h
tests_game_rules_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_rules_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_pilot_SOURCES = tests/game/pilot.c
tests_game_pilot_LDADD = $(GAME_LIBS)

GAME_SHELL_TESTS = tests/game/keys.sh
TESTS += tests/game/objects tests/game/rules $(GAME_SHELL_TESTS)
EXTRA_DIST += $(GAME_SHELL_TESTS) tests/game/spy.c
