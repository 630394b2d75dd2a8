# The sample game. Its pictures and sounds are made from text when it is built.

bin_PROGRAMS += game/sunnyboy
game_sunnyboy_SOURCES = game/main.c
game_sunnyboy_LDADD = $(GAME_LIBS)

# All of the game but its main, for the tests too.
GAME_LIBS = game/libsunnyboy.la $(HOST_LIBS)
noinst_LTLIBRARIES += game/libsunnyboy.la
game_libsunnyboy_la_SOURCES = $(OBJECT_SOURCES) \
	game/config.c game/director.c game/hud.c game/menus.c game/screens.c game/sunnyboy.h

noinst_PROGRAMS += game/tools/paint game/tools/synth
game_tools_paint_SOURCES = game/tools/paint.c game/tools/source.c game/tools/source.h
game_tools_paint_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
game_tools_paint_LDADD = $(SDL_LIBS)
game_tools_synth_SOURCES = game/tools/synth.c game/tools/source.c game/tools/source.h
game_tools_synth_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
game_tools_synth_LDADD = $(SDL_LIBS) -lm

levelsdir = $(pkgdatadir)/levels
dist_levels_DATA = \
	game/levels/title.level \
	game/levels/1-dusk.level \
	game/levels/2-bricks.level \
	game/levels/3-pinball.level \
	game/levels/4-mill.level \
	game/levels/5-long-night.level \
	game/levels/6-blizzard.level \
	game/levels/7-eclipse.level \
	game/levels/victory.level

applicationsdir = $(datadir)/applications
dist_applications_DATA = game/sunnyboy.desktop
iconsdir = $(datadir)/icons/hicolor/scalable/apps
icons_DATA = $(GAME_DATA_DIR)/sunnyboy.svg
dist_man_MANS += doc/sunnyboy.6

# In the build tree, this folder stands in for $(pkgdatadir).
GAME_DATA_DIR = game/sunnyboy-data
GAME_STAMPS = game/pictures.stamp game/sounds.stamp game/levels.stamp
EXTRA_game_sunnyboy_DEPENDENCIES = $(GAME_STAMPS)
CLEANFILES += $(GAME_STAMPS)
EXTRA_DIST += game/assets/pictures.txt game/assets/sounds.txt

$(GAME_DATA_DIR)/sunnyboy.svg: game/pictures.stamp ;
game/pictures.stamp: $(srcdir)/game/assets/pictures.txt game/tools/paint$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(GAME_DATA_DIR) && game/tools/paint $< $(GAME_DATA_DIR) && touch $@
game/sounds.stamp: $(srcdir)/game/assets/sounds.txt game/tools/synth$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(GAME_DATA_DIR) && game/tools/synth $< $(GAME_DATA_DIR) && touch $@
game/levels.stamp:
	$(AM_V_GEN)$(MKDIR_P) $(GAME_DATA_DIR) && rm -f $(GAME_DATA_DIR)/levels && \
	ln -s '$(abs_srcdir)/game/levels' $(GAME_DATA_DIR)/levels && touch $@

# Each "= NAME" in an asset's source is one file.
GAME_ASSETS = \
	$$(sed -n 's/^= \([^ ]*\).*/\1.bmp/p' $(srcdir)/game/assets/pictures.txt) \
	$$(sed -n 's/^= \([^ ]*\).*/\1.wav/p' $(srcdir)/game/assets/sounds.txt)

INSTALL_HOOKS += install-game-assets
install-game-assets: $(GAME_STAMPS)
	$(MKDIR_P) '$(DESTDIR)$(pkgdatadir)'
	$(INSTALL_DATA) $$(printf '$(GAME_DATA_DIR)/%s ' $(GAME_ASSETS)) '$(DESTDIR)$(pkgdatadir)'

UNINSTALL_HOOKS += uninstall-game-assets
uninstall-game-assets:
	for file in $(GAME_ASSETS); do rm -f '$(DESTDIR)$(pkgdatadir)/'"$$file"; done

CLEAN_HOOKS += clean-game-assets
clean-game-assets:
	rm -rf $(GAME_DATA_DIR) $(SHIPPED_DATA_DIR)

# As WAV, the music would be most of a player's download.
SHIPPED_DATA_DIR = build/sunnyboy-assets
PHONY_TARGETS += shipped-game-assets
shipped-game-assets: $(GAME_STAMPS)
	$(AM_V_GEN)$(top_srcdir)/build-aux/install-packages vorbis-tools
	$(AM_V_at)rm -rf $(SHIPPED_DATA_DIR) && $(MKDIR_P) $(SHIPPED_DATA_DIR)
	$(AM_V_at)cp -RL --no-preserve=mode $(GAME_DATA_DIR)/. $(SHIPPED_DATA_DIR)
	$(AM_V_at)cd $(SHIPPED_DATA_DIR) && oggenc --quiet --quality 5 --serial 1 music-*.wav && rm music-*.wav

# `make ship-linux` and its like make the archives for players.
PHONY_TARGETS += $(KIT_TARGETS:%=ship-%)
$(KIT_TARGETS:%=ship-%): ship-%: build-kit-% shipped-game-assets
	$(AM_V_at)$(SHIP) --assets $(SHIPPED_DATA_DIR) $* sunnyboy \
	    $(addprefix '$(top_srcdir)'/,$(filter %.c,$(game_sunnyboy_SOURCES) $(game_libsunnyboy_la_SOURCES)))
CLEANFILES += sunnyboy-linux.tar.gz sunnyboy-windows.zip sunnyboy-web.zip
