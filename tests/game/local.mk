GAME_TEST_CPPFLAGS = $(SUITE_CPPFLAGS) -DGAME_DATA='"$(abs_top_builddir)/$(GAME_DATA_DIR)"' \
	-DPLATFORMER_LEVEL='"$(abs_top_srcdir)/examples/platformer.level"'
LINT_CPPFLAGS += -DGAME_DATA='""' -DPLATFORMER_LEVEL='""'

GAME_SUITES = tests/game/objects tests/game/rules tests/game/platformer
check_PROGRAMS += $(GAME_SUITES) tests/game/pilot
tests_game_objects_SOURCES = tests/game/objects.c tests/game/peek.h tests/game/world.h
tests_game_objects_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_objects_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_rules_SOURCES = tests/game/rules.c tests/game/world.h
tests_game_rules_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_rules_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_pilot_SOURCES = tests/game/pilot.c tests/game/peek.h
tests_game_pilot_LDADD = $(GAME_LIBS)

# The example is linked in as it is, with its main out of the way.
tests_game_platformer_SOURCES = tests/game/platformer.c tests/game/world.h examples/platformer.c
tests_game_platformer_CPPFLAGS = $(GAME_TEST_CPPFLAGS) -Dmain=platformer_main
tests_game_platformer_LDADD = $(HOST_LIBS) $(SUITE_LIBS)

GAME_SHELL_TESTS = \
	tests/game/campaign.sh \
	tests/game/installed.sh \
	tests/game/keys.sh \
	tests/game/recordings.sh
TESTS += $(GAME_SUITES) $(GAME_SHELL_TESTS)

# LEVEL:FRAMES. The first goes from the title through all of one level and into the next.
GAME_RECORDINGS = title:1250 3-pinball:400 4-mill:500 6-blizzard:500 7-eclipse:400
EXTRA_DIST += tests/game/own-categories.c
EXTRA_DIST += $(GAME_SHELL_TESTS) tests/game/spy.c tests/game/recordings

PHONY_TARGETS += game-recordings
game-recordings: all tests/game/pilot$(EXEEXT)
	cd '$(srcdir)/game' && for game in $(GAME_RECORDINGS); do \
	    VG3OBJ_DATA='$(abs_top_builddir)/$(GAME_DATA_DIR)' \
	        '$(abs_builddir)/tests/game/pilot' --headless --frames $${game#*:} \
	        --level levels/$${game%:*}.level --record ../tests/game/recordings/$${game%:*}.play || \
	    exit 1; done
