# Each example is one file. It is installed as source, and built here only to be tried.
exampledir = $(docdir)/examples
dist_example_DATA = \
	examples/balls.c \
	examples/horde.c \
	examples/horde.level \
	examples/platformer.c \
	examples/rocks.c

platformerdir = $(exampledir)/platformer-data
dist_platformer_DATA = \
	examples/platformer-data/blip.wav \
	examples/platformer-data/cave.tmx \
	examples/platformer-data/coin.wav \
	examples/platformer-data/dark.png \
	examples/platformer-data/day.ogg \
	examples/platformer-data/door.wav \
	examples/platformer-data/dusk.ogg \
	examples/platformer-data/ending.tmx \
	examples/platformer-data/flag.wav \
	examples/platformer-data/hero.json \
	examples/platformer-data/hero.png \
	examples/platformer-data/hills.png \
	examples/platformer-data/hit.wav \
	examples/platformer-data/hurt.wav \
	examples/platformer-data/jump.wav \
	examples/platformer-data/lit.png \
	examples/platformer-data/meadow.tmx \
	examples/platformer-data/swing.wav \
	examples/platformer-data/things.json \
	examples/platformer-data/things.png \
	examples/platformer-data/things.tsx \
	examples/platformer-data/tiles.png \
	examples/platformer-data/tiles.tsx \
	examples/platformer-data/title.tmx \
	examples/platformer-data/tower.tmx

noinst_PROGRAMS += examples/balls examples/horde examples/platformer examples/rocks
examples_balls_LDADD = $(HOST_LIBS)
examples_horde_LDADD = $(HOST_LIBS)
examples_platformer_LDADD = $(HOST_LIBS)
examples_rocks_LDADD = $(HOST_LIBS)

# `make web` ships sunnyboy and these examples as pages, in a folder for any web server.
WEB_EXAMPLES = balls horde platformer rocks
WEB_ASSETS_horde = --assets '$(top_srcdir)/examples/horde.level'
WEB_ASSETS_platformer = --assets '$(top_srcdir)/examples/platformer-data'
WEB_OUTPUT = build/web
EXTRA_DIST += examples/index.html

PHONY_TARGETS += web $(WEB_EXAMPLES:%=web-%)
$(WEB_EXAMPLES:%=web-%): web-%: build-kit-web
	$(AM_V_at)$(SHIP) $(WEB_ASSETS_$*) --output build/$*-web.zip web $* '$(top_srcdir)/examples/$*.c'

web: ship-web $(WEB_EXAMPLES:%=web-%)
	$(AM_V_at)rm -rf $(WEB_OUTPUT) && $(MKDIR_P) $(WEB_OUTPUT)
	$(AM_V_at)unzip -q sunnyboy-web.zip -d $(WEB_OUTPUT)/sunnyboy
	$(AM_V_at)for name in $(WEB_EXAMPLES); do \
	    unzip -q build/$$name-web.zip -d $(WEB_OUTPUT)/$$name || exit; done
	$(AM_V_at)cp '$(top_srcdir)/examples/index.html' $(WEB_OUTPUT)
	@echo 'To play, run: python3 -m http.server --bind 127.0.0.1 --directory $(WEB_OUTPUT)'

CLEAN_HOOKS += clean-web
clean-web:
	rm -rf $(WEB_OUTPUT) $(WEB_EXAMPLES:%=build/%-web.zip)
