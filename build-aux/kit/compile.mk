# Compiles vg3obj for a kit, in the current folder. build-kit sets the variables.

objects = $(patsubst %.c,%.o,$(filter %.c,$(sources)))
vpath %.c top

# The folder `assets` beside a shipped program takes the place of share/vg3obj.
folders = -DBINDIR='""' -DLIBDIR='""' -DPKGLIBDIR='"plugins"' -DPKGDATADIR='"assets"'

# MinGW would check our formats against those of Microsoft's printf, which it does not use.
warnings = -Wall -Wextra $(STRICT_CFLAGS) $(if $(filter windows,$(target)),-Wno-format)
# Hot loops join conditions with & to spare branches, which clang warns of.
warnings += -Wno-bitwise-instead-of-logical

libvg3obj.a: $(objects) recipe
	@rm -f $@ && $(ar) rcs $@ $(objects)

%.o: %.c recipe
	@echo '  CC       $@ for $(target)' && mkdir -p $(@D)
	@$(cc) -std=c11 $(warnings) $(cflags) $(defines) $(folders) \
	    -D_DEFAULT_SOURCE -DSDL_DISABLE_IMMINTRIN_H -Itop/lib/include -iquote top/lib \
	    -isystem prefix/include -isystem prefix/include/SDL2 -ffile-prefix-map=top/= \
	    -MMD -MP -c -o $@ $<

-include $(objects:.o=.d)
