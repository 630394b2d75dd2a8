# Kits, and the program that ships a game with one. README.md says how they fit together.

KIT_TARGETS = linux windows web
KIT_OUTPUT = build/kit
# The other libraries are built here. Several build trees may share it.
KIT_BUILD ?= $(KIT_OUTPUT)/libraries
kitsdir = $(pkglibdir)/kits

# What each target has in place of $(PLATFORM_SOURCES) and $(ONLINE_FILES).
KIT_PLATFORM_linux = $(PLATFORM_SOURCES) $(ONLINE_FILES)
KIT_PLATFORM_windows = $(WINDOWS_PLATFORM_FILES) $(ONLINE_FILES)
KIT_PLATFORM_web = $(WEB_PLATFORM_FILES) $(OFFLINE_FILES)
KIT_PORTABLE = $(CORE_SOURCES) $(filter-out $(PLATFORM_SOURCES) $(ONLINE_FILES),$(HOST_SOURCES))
KIT_DEFINES = $(filter -DPACKAGE_NAME=% -DPACKAGE_VERSION=% -DHAVE_SDL_IMAGE% -DHAVE_TMX%,$(DEFS))

KIT_FILES = \
	build-aux/kit/build-kit \
	build-aux/kit/build-libraries \
	build-aux/kit/compile.mk \
	build-aux/kit/libraries.sh \
	build-aux/kit/linux/target.sh \
	build-aux/kit/web/controls.js \
	build-aux/kit/web/index.html \
	build-aux/kit/web/library.js \
	build-aux/kit/web/page.js \
	build-aux/kit/web/storage.js \
	build-aux/kit/web/target.sh \
	build-aux/kit/windows/check-names \
	build-aux/kit/windows/game.manifest \
	build-aux/kit/windows/target.sh
EXTRA_DIST += $(KIT_FILES) build-aux/kit/README.md build-aux/kit/vg3obj-ship.in

# A kit and vg3obj-ship both carry the checksum of these files, and must agree on it.
KIT_INPUTS = $(sort $(KIT_FILES) $(KIT_PORTABLE) $(foreach target,$(KIT_TARGETS),$(KIT_PLATFORM_$(target))) \
	$(COMMON_FILES) $(include_HEADERS) $(pkginclude_HEADERS) $(hostinclude_HEADERS))
KIT_SUM = $$(cd '$(top_srcdir)' && echo $(KIT_DEFINES) | cat - $(KIT_INPUTS) | cksum)

bin_SCRIPTS = build-aux/kit/vg3obj-ship
dist_man_MANS += doc/vg3obj-ship.1
CLEANFILES += $(bin_SCRIPTS)
build-aux/kit/vg3obj-ship: build-aux/kit/vg3obj-ship.in $(KIT_INPUTS) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e "s|@SUM[@]|$(KIT_SUM)|" \
	    -e "s|@KITS[@]|$$(realpath -ms --relative-to='$(bindir)' '$(kitsdir)')|" \
	    -e "s|@DATA[@]|$$(realpath -ms --relative-to='$(bindir)' '$(pkgdatadir)')|" \
	    '$(top_srcdir)/$@.in' >$@.$$$$ && chmod +x $@.$$$$ && mv -f $@.$$$$ $@

# Ships with the kits of the build tree.
SHIP = VG3OBJ_KITS='$(abs_builddir)/$(KIT_OUTPUT)/kits' '$(abs_builddir)/build-aux/kit/vg3obj-ship'

PHONY_TARGETS += $(KIT_TARGETS:%=kit-%) $(KIT_TARGETS:%=build-kit-%)
$(KIT_TARGETS:%=build-kit-%): build-kit-%: build-aux/kit/vg3obj-ship
	$(AM_V_at)$(SHELL) '$(top_srcdir)/build-aux/kit/build-kit' $* $(KIT_OUTPUT) '$(KIT_BUILD)' \
	    "$(KIT_SUM)" '$(KIT_DEFINES)' $(filter %.c,$(KIT_PORTABLE) $(KIT_PLATFORM_$*))

$(KIT_TARGETS:%=kit-%): kit-%: build-kit-%
	$(AM_V_at)kit='$(DESTDIR)$(kitsdir)/$*' && umask 022 && rm -rf "$$kit.new" && \
	$(MKDIR_P) "$${kit%/*}" && cp -R $(KIT_OUTPUT)/kits/$* "$$kit.new" && \
	rm -rf "$$kit" && mv "$$kit.new" "$$kit" && echo "Installed the kit $$kit"

UNINSTALL_HOOKS += uninstall-kits
uninstall-kits:
	for target in $(KIT_TARGETS); do rm -rf '$(DESTDIR)$(kitsdir)/'$$target; done

# The other libraries take minutes to build, so only distclean removes them.
CLEAN_HOOKS += clean-kits
clean-kits:
	rm -rf $(KIT_OUTPUT)/objects $(KIT_OUTPUT)/kits
distclean-local:
	rm -rf $(KIT_OUTPUT)
