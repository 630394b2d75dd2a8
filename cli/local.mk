bin_PROGRAMS += cli/vg3obj
dist_man_MANS += doc/vg3obj.1
cli_vg3obj_SOURCES = cli/check.c cli/check.h cli/main.c cli/new.c cli/new.h \
	cli/report.c cli/report.h cli/show.c cli/show.h
cli_vg3obj_LDADD = $(HOST_LIBS)

# Each template becomes a string in the program.
TEMPLATES = \
	cli/template/gitignore.in \
	cli/template/level.in \
	cli/template/makefile.in \
	cli/template/test.c.in \
	cli/template/type.c.in
EXTRA_DIST += $(TEMPLATES)
BUILT_SOURCES += cli/templates.h
CLEANFILES += cli/templates.h
cli/new.$(OBJEXT): cli/templates.h
cli/templates.h: $(TEMPLATES) Makefile
	$(AM_V_GEN)$(MKDIR_P) cli && for file in $(TEMPLATES); do \
	    name=$${file##*/}; echo "static const char $${name%%.*}_template[] ="; \
	    sed -e 's|@PKGCONFIGDIR[@]|$(pkgconfigdir)|' -e 's/[\\"]/\\&/g' -e 's/.*/    "&\\n"/' \
	        "$(top_srcdir)/$$file" && echo ';' || exit 1; \
	done >$@.tmp && mv $@.tmp $@
