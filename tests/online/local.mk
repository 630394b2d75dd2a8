# Online games between processes on loopback. `make check-online` runs the long versions.
ONLINE_TOOLS = tests/online/chase tests/online/flood tests/online/relay
ONLINE_SHELL_TESTS = tests/online/play.sh tests/online/refusals.sh
check_PROGRAMS += $(ONLINE_TOOLS)
TESTS += $(ONLINE_SHELL_TESTS)
EXTRA_DIST += $(ONLINE_SHELL_TESTS) tests/online/common.sh

tests_online_chase_SOURCES = tests/online/chase.c
tests_online_chase_LDADD = $(HOST_LIBS)

tests_online_relay_SOURCES = tests/online/relay.c tests/online/loopback.h

tests_online_flood_SOURCES = tests/online/flood.c tests/online/loopback.h
tests_online_flood_CPPFLAGS = $(HOST_CPPFLAGS)
tests_online_flood_LDADD = $(HOST_OBJECTS) lib/libvg3obj.la $(HOST_SYSTEM_LIBS)
