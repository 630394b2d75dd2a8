# Each example is one file. It is installed as source, and built here only to be tried.
exampledir = $(docdir)/examples
dist_example_DATA = examples/balls.c examples/rocks.c

noinst_PROGRAMS += examples/balls examples/rocks
examples_balls_LDADD = $(HOST_LIBS)
examples_rocks_LDADD = $(HOST_LIBS)
