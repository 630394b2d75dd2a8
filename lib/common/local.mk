# Headers that both libraries include. They hold only static functions, so no symbol is in both.
COMMON_FILES = \
	lib/common/array.h \
	lib/common/draw_order.h \
	lib/common/hash_table.h \
	lib/common/heap.h \
	lib/common/macros.h \
	lib/common/name_map.h \
	lib/common/picture_component.h
EXTRA_DIST += $(COMMON_FILES)
COMMON_CPPFLAGS = -iquote $(top_srcdir)/lib
