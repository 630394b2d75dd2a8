LEVEL_SOURCES = \
	lib/host/level/arena.c \
	lib/host/level/arena.h \
	lib/host/level/describe.c \
	lib/host/level/describe.h \
	lib/host/level/encoding.c \
	lib/host/level/encoding.h \
	lib/host/level/level.c \
	lib/host/level/model.h \
	lib/host/level/reader.c \
	lib/host/level/reader.h \
	lib/host/level/scenery.c \
	lib/host/level/scenery.h \
	lib/host/level/spawn.c \
	lib/host/level/text-line.c \
	lib/host/level/text-line.h \
	lib/host/level/text.c \
	lib/host/level/tile-map.h \
	lib/host/level/values.c \
	lib/host/level/values.h

if TMX
LEVEL_SOURCES += \
	lib/host/level/tmx-cells.c \
	lib/host/level/tmx-data.c \
	lib/host/level/tmx-objects.c \
	lib/host/level/tmx-properties.c \
	lib/host/level/tmx-shape.c \
	lib/host/level/tmx-tileset.c \
	lib/host/level/tmx.c \
	lib/host/level/tmx.h \
	lib/host/level/xml.c \
	lib/host/level/xml.h
endif

HOST_SOURCES += $(LEVEL_SOURCES)

# The maps that come with the game and the examples, for a build that can read them.
gamemapsdir = $(pkgdatadir)/levels
examplemapsdir = $(docdir)/examples
if TMX
dist_gamemaps_DATA = game/levels/2-bricks.tmx game/levels/tiles.png game/levels/tiles.tsx
dist_examplemaps_DATA = examples/platformer.png examples/platformer.tmx
endif
