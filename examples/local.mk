# Each example is one file. It is installed as source, and built here only to be tried.
exampledir = $(docdir)/examples
dist_example_DATA = \
	examples/balls.c \
	examples/horde.c \
	examples/horde.level \
	examples/platformer.c \
	examples/platformer.level \
	examples/rocks.c \
	examples/rollback.c

noinst_PROGRAMS += examples/balls examples/horde examples/platformer examples/rocks examples/rollback
examples_balls_LDADD = $(HOST_LIBS)
examples_horde_LDADD = $(HOST_LIBS)
examples_platformer_LDADD = $(HOST_LIBS)
examples_rocks_LDADD = $(HOST_LIBS)
examples_rollback_LDADD = lib/libvg3obj.la
