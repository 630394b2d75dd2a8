# The manual, and a man page for each public header and function, made from the headers.

MANUAL = $(notdir $(wildcard $(top_srcdir)/doc/*.md))
PICTURES = $(notdir $(wildcard $(top_srcdir)/doc/images/*))
manualdir = $(docdir)/doc
picturesdir = $(docdir)/doc/images
dist_manual_DATA = $(addprefix doc/,$(MANUAL))
dist_pictures_DATA = $(addprefix doc/images/,$(PICTURES))

API_FILES = $(filter-out %/field-macros.h,$(pkginclude_HEADERS)) $(hostinclude_HEADERS)
EXTRA_DIST += doc/man.awk
noinst_DATA = doc/man.stamp
CLEANFILES += doc/man.stamp

doc/man.stamp: doc/man.awk $(API_FILES)
	$(AM_V_GEN)rm -rf doc/man3 && $(MKDIR_P) doc/man3 && \
	$(AWK) -v folder=doc/man3 -v version='$(PACKAGE_VERSION)' -f $^ && touch $@

INSTALL_HOOKS += install-api-pages
install-api-pages: doc/man.stamp
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man3'
	$(INSTALL_DATA) doc/man3/*.3 '$(DESTDIR)$(mandir)/man3'

UNINSTALL_HOOKS += uninstall-api-pages
uninstall-api-pages: doc/man.stamp
	for page in doc/man3/*.3; do rm -f '$(DESTDIR)$(mandir)/man3/'"$${page##*/}"; done

CLEAN_HOOKS += clean-api-pages
clean-api-pages:
	rm -rf doc/man3
