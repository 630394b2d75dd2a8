GAME_TEST_CPPFLAGS = $(SUITE_CPPFLAGS) -DGAME_DATA='"$(abs_top_builddir)/$(GAME_DATA_DIR)"'
LINT_CPPFLAGS += -DGAME_DATA='""'

GAME_SUITES = tests/game/feel tests/game/objects tests/game/rules
check_PROGRAMS += $(GAME_SUITES) tests/game/pilot tests/game/watched
tests_game_feel_SOURCES = tests/game/feel.c tests/game/peek.h tests/game/world.h
tests_game_feel_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_feel_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_objects_SOURCES = tests/game/objects.c tests/game/peek.h tests/game/world.h
tests_game_objects_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_objects_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_rules_SOURCES = tests/game/rules.c tests/game/peek.h tests/game/world.h
tests_game_rules_CPPFLAGS = $(GAME_TEST_CPPFLAGS)
tests_game_rules_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
tests_game_pilot_SOURCES = tests/game/pilot.c tests/game/peek.h
tests_game_pilot_LDADD = $(GAME_LIBS)
tests_game_watched_SOURCES = tests/game/watched.c
tests_game_watched_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
tests_game_watched_LDADD = $(GAME_LIBS) $(SDL_LIBS)

GAME_SHELL_TESTS = \
	tests/game/campaign.sh \
	tests/game/installed.sh \
	tests/game/keys.sh \
	tests/game/menus.sh \
	tests/game/recipes.sh \
	tests/game/recordings.sh
TESTS += $(GAME_SUITES) $(GAME_SHELL_TESTS)

PLATFORMER_TESTS = tests/game/platformer.sh tests/game/platformer-keys.sh
if TMX
TESTS += $(PLATFORMER_TESTS)
endif
EXTRA_DIST += $(PLATFORMER_TESTS) tests/game/play-platformer.c tests/game/watch-platformer.c

# LEVEL:FRAMES. The first goes from the title through all of one level and into the next.
GAME_RECORDINGS = title:1000 3-pinball:400 4-mill:500 6-blizzard:500 7-eclipse:400
EXTRA_DIST += tests/game/own-categories.c tests/game/recipes.c
EXTRA_DIST += $(GAME_SHELL_TESTS) tests/game/spy.c tests/game/recordings

PHONY_TARGETS += game-recordings
game-recordings: all tests/game/pilot$(EXEEXT)
	home=$$(mktemp -d) && trap 'rm -rf "$$home"' EXIT && \
	cd '$(srcdir)/game' && for game in $(GAME_RECORDINGS); do \
	    XDG_DATA_HOME="$$home" VG3OBJ_DATA='$(abs_top_builddir)/$(GAME_DATA_DIR)' \
	        '$(abs_builddir)/tests/game/pilot' --headless --frames $${game#*:} \
	        --level levels/$${game%:*}.level --record ../tests/game/recordings/$${game%:*}.play || \
	    exit 1; done
