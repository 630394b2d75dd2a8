bin_PROGRAMS += cli/vg3obj
dist_man_MANS += doc/vg3obj.1
cli_vg3obj_SOURCES = cli/check.c cli/check.h cli/main.c cli/new.c cli/new.h \
	cli/report.c cli/report.h cli/show.c cli/show.h
cli_vg3obj_LDADD = $(HOST_LIBS)

# Each template becomes an array in the program: game/main.c.in is game_main_c_in.
TEMPLATES = \
	cli/template/game/assets/coin.wav \
	cli/template/game/assets/meadow.level \
	cli/template/game/assets/sprites.bmp \
	cli/template/game/assets/sprites.json \
	cli/template/game/assets/title.level \
	cli/template/game/game.c.in \
	cli/template/game/game.h.in \
	cli/template/game/gitignore.in \
	cli/template/game/main.c.in \
	cli/template/game/makefile.in \
	cli/template/game/objects.c.in \
	cli/template/game/test_game.c.in \
	cli/template/plugin/gitignore.in \
	cli/template/plugin/level.in \
	cli/template/plugin/makefile.in \
	cli/template/plugin/test.c.in \
	cli/template/plugin/type.c.in
EXTRA_DIST += $(TEMPLATES)
BUILT_SOURCES += cli/templates.h
CLEANFILES += cli/templates.h
cli/new.$(OBJEXT): cli/templates.h
cli/templates.h: $(TEMPLATES) Makefile
	$(AM_V_GEN)$(MKDIR_P) cli && for file in $(TEMPLATES); do \
	    echo "static const unsigned char $$(echo $${file#cli/template/} | tr ./ __)[] = {"; \
	    case $$file in *makefile.in) edit='s|@PKGCONFIGDIR[@]|$(pkgconfigdir)|';; *) edit=;; esac; \
	    LC_ALL=C sed "$$edit" "$(top_srcdir)/$$file" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'; \
	    echo '};'; \
	done >$@.tmp && mv $@.tmp $@
