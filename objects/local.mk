# The sample types and pairs. Each file is a plug-in: the game links it in, and it is installed as
# a loadable file too. The program that loads one brings the libraries. map-heroes.c is for
# `vg3obj run` alone.

OBJECT_SOURCES = \
	objects/common.h \
	objects/foe.h \
	objects/obj-bat.c \
	objects/obj-brick.c \
	objects/obj-bumper.c \
	objects/obj-cloud.c \
	objects/obj-eclipse.c \
	objects/obj-flare.c \
	objects/obj-frost.c \
	objects/obj-gate.c \
	objects/obj-moon.c \
	objects/obj-pickup.c \
	objects/obj-points.c \
	objects/obj-ram.c \
	objects/obj-roost.c \
	objects/obj-shot.c \
	objects/obj-sky.c \
	objects/obj-slider.c \
	objects/obj-sunnyboy.c \
	objects/obj-wall.c \
	objects/objobj-shot-wall.c \
	objects/objobj-sunnyboy-shot.c \
	objects/objobj-sunnyboy-wall.c

pluginsdir = $(pkglibdir)
plugins_LTLIBRARIES = \
	objects/bat.la \
	objects/brick.la \
	objects/bumper.la \
	objects/cloud.la \
	objects/eclipse.la \
	objects/flare.la \
	objects/frost.la \
	objects/gate.la \
	objects/map_heroes.la \
	objects/moon.la \
	objects/pickup.la \
	objects/points.la \
	objects/ram.la \
	objects/roost.la \
	objects/shot.la \
	objects/sky.la \
	objects/slider.la \
	objects/sunnyboy.la \
	objects/wall.la \
	objects/shot-wall.la \
	objects/sunnyboy-shot.la \
	objects/sunnyboy-wall.la

PLUGIN_FLAGS = -module -avoid-version -shared
objects_bat_la_SOURCES = objects/obj-bat.c
objects_bat_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_brick_la_SOURCES = objects/obj-brick.c
objects_brick_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_bumper_la_SOURCES = objects/obj-bumper.c
objects_bumper_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_cloud_la_SOURCES = objects/obj-cloud.c
objects_cloud_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_eclipse_la_SOURCES = objects/obj-eclipse.c
objects_eclipse_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_flare_la_SOURCES = objects/obj-flare.c
objects_flare_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_frost_la_SOURCES = objects/obj-frost.c
objects_frost_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_gate_la_SOURCES = objects/obj-gate.c
objects_gate_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_map_heroes_la_SOURCES = objects/map-heroes.c
objects_map_heroes_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_moon_la_SOURCES = objects/obj-moon.c
objects_moon_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_pickup_la_SOURCES = objects/obj-pickup.c
objects_pickup_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_points_la_SOURCES = objects/obj-points.c
objects_points_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_ram_la_SOURCES = objects/obj-ram.c
objects_ram_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_roost_la_SOURCES = objects/obj-roost.c
objects_roost_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_shot_la_SOURCES = objects/obj-shot.c
objects_shot_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_sky_la_SOURCES = objects/obj-sky.c
objects_sky_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_slider_la_SOURCES = objects/obj-slider.c
objects_slider_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_sunnyboy_la_SOURCES = objects/obj-sunnyboy.c
objects_sunnyboy_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_wall_la_SOURCES = objects/obj-wall.c
objects_wall_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_shot_wall_la_SOURCES = objects/objobj-shot-wall.c
objects_shot_wall_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_sunnyboy_shot_la_SOURCES = objects/objobj-sunnyboy-shot.c
objects_sunnyboy_shot_la_LDFLAGS = $(PLUGIN_FLAGS)
objects_sunnyboy_wall_la_SOURCES = objects/objobj-sunnyboy-wall.c
objects_sunnyboy_wall_la_LDFLAGS = $(PLUGIN_FLAGS)
