lib_LTLIBRARIES += lib/libvg3obj-host.la
pkgconfig_DATA += lib/vg3obj-host.pc
include_HEADERS += lib/include/vg3obj-host.h
hostincludedir = $(includedir)/vg3obj-host
hostinclude_HEADERS = \
	lib/include/vg3obj-host/camera.h \
	lib/include/vg3obj-host/draw.h \
	lib/include/vg3obj-host/effects.h \
	lib/include/vg3obj-host/game.h \
	lib/include/vg3obj-host/input.h \
	lib/include/vg3obj-host/level.h \
	lib/include/vg3obj-host/menu.h \
	lib/include/vg3obj-host/rooms.h \
	lib/include/vg3obj-host/session.h \
	lib/include/vg3obj-host/settings.h \
	lib/include/vg3obj-host/slots.h \
	lib/include/vg3obj-host/sound.h \
	lib/include/vg3obj-host/text.h

# Lowest first: a folder includes and calls only those before it.
HOST_LAYERS = base platform files assets level input draw audio menu plugins saves game session online app

# Linux's implementation of the headers in lib/host/platform. Each platform has such a list.
PLATFORM_SOURCES = \
	lib/host/platform/clock_posix.c \
	lib/host/platform/elf_check_linux.c \
	lib/host/platform/elf_check_linux.h \
	lib/host/platform/file_system_posix.c \
	lib/host/platform/library_cache_linux.c \
	lib/host/platform/library_cache_linux.h \
	lib/host/platform/main_loop_desktop.c \
	lib/host/platform/native_window_desktop.c \
	lib/host/platform/quit_signals_posix.c \
	lib/host/platform/random_posix.c \
	lib/host/platform/shared_library_linux.c \
	lib/host/platform/system_paths_linux.c \
	lib/host/platform/utf16_posix.c

WEB_PLATFORM_FILES = \
	lib/host/platform/clock_posix.c \
	lib/host/platform/file_system_posix.c \
	lib/host/platform/main_loop_web.c \
	lib/host/platform/native_window_web.c \
	lib/host/platform/page_web.h \
	lib/host/platform/quit_signals_web.c \
	lib/host/platform/shared_library_none.c \
	lib/host/platform/system_paths_web.c \
	lib/host/platform/utf16_posix.c
EXTRA_DIST += $(WEB_PLATFORM_FILES)

WINDOWS_PLATFORM_FILES = \
	lib/host/platform/clock_windows.c \
	lib/host/platform/entry_windows.c \
	lib/host/platform/file_system_windows.c \
	lib/host/platform/main_loop_desktop.c \
	lib/host/platform/native_window_desktop.c \
	lib/host/platform/quit_signals_windows.c \
	lib/host/platform/random_windows.c \
	lib/host/platform/shared_library_none.c \
	lib/host/platform/system_paths_windows.c \
	lib/host/platform/utf16_windows.c \
	lib/host/platform/wide_path_windows.c \
	lib/host/platform/wide_path_windows.h
EXTRA_DIST += $(WINDOWS_PLATFORM_FILES)

# All that needs a socket, and what takes its place on a platform that has none.
ONLINE_FILES = \
	lib/host/online/admission.c \
	lib/host/online/admission.h \
	lib/host/online/client.c \
	lib/host/online/client.h \
	lib/host/online/identity.c \
	lib/host/online/identity.h \
	lib/host/online/machine.c \
	lib/host/online/machine.h \
	lib/host/online/online_enet.c \
	lib/host/online/packets.c \
	lib/host/online/packets.h \
	lib/host/online/server.c \
	lib/host/online/server.h \
	lib/host/online/siphash.c \
	lib/host/online/siphash.h \
	lib/host/online/transfer.c \
	lib/host/online/transfer.h \
	lib/host/online/transport.c \
	lib/host/online/transport.h
OFFLINE_FILES = lib/host/online/online_none.c
EXTRA_DIST += $(OFFLINE_FILES)

# No two may share a file name: libtool mixes those up when it rebuilds the static library.
HOST_SOURCES = \
	$(PLATFORM_SOURCES) \
	$(ONLINE_FILES) \
	lib/host/base/allocate.h \
	lib/host/base/arena.c \
	lib/host/base/arena.h \
	lib/host/base/ascii.h \
	lib/host/base/buffer.c \
	lib/host/base/buffer.h \
	lib/host/base/cosmetic_random.h \
	lib/host/base/effect_log.c \
	lib/host/base/effect_log.h \
	lib/host/base/host.h \
	lib/host/base/last_error.c \
	lib/host/base/last_error.h \
	lib/host/base/pi.h \
	lib/host/base/step_run.h \
	lib/host/base/struct_sizes.c \
	lib/host/base/utf8.h \
	lib/host/platform/clock.h \
	lib/host/platform/file_system.h \
	lib/host/platform/main_loop.h \
	lib/host/platform/native_window.h \
	lib/host/platform/path_syntax.h \
	lib/host/platform/quit_signals.h \
	lib/host/platform/random.h \
	lib/host/platform/shared_library.h \
	lib/host/platform/system_paths.h \
	lib/host/platform/utf16.h \
	lib/host/files/input_guard.c \
	lib/host/files/input_guard.h \
	lib/host/files/json_file.c \
	lib/host/files/json_file.h \
	lib/host/files/letter_case.c \
	lib/host/files/letter_case.h \
	lib/host/files/paths.c \
	lib/host/files/paths.h \
	lib/host/files/preferences.c \
	lib/host/files/preferences.h \
	lib/host/files/watch.c \
	lib/host/files/watch.h \
	lib/host/files/whole_file.c \
	lib/host/files/whole_file.h \
	lib/host/assets/asset_table.c \
	lib/host/assets/asset_table.h \
	lib/host/assets/assets.c \
	lib/host/assets/assets.h \
	lib/host/assets/image.c \
	lib/host/assets/image.h \
	lib/host/assets/sheet.c \
	lib/host/assets/sheet.h \
	lib/host/level/adopt.c \
	lib/host/level/adopt.h \
	lib/host/level/describe.c \
	lib/host/level/describe.h \
	lib/host/level/encoding.c \
	lib/host/level/encoding.h \
	lib/host/level/formats.h \
	lib/host/level/free_place.c \
	lib/host/level/free_place.h \
	lib/host/level/level.c \
	lib/host/level/level_check.c \
	lib/host/level/level_check.h \
	lib/host/level/level_grids.c \
	lib/host/level/level_grids.h \
	lib/host/level/level_types.c \
	lib/host/level/level_types.h \
	lib/host/level/mistakes.c \
	lib/host/level/mistakes.h \
	lib/host/level/model.c \
	lib/host/level/model.h \
	lib/host/level/name_list.c \
	lib/host/level/name_list.h \
	lib/host/level/origin.c \
	lib/host/level/origin.h \
	lib/host/level/reader.c \
	lib/host/level/reader.h \
	lib/host/level/rules.c \
	lib/host/level/rules.h \
	lib/host/level/spawn.c \
	lib/host/level/spawn.h \
	lib/host/level/text_level.c \
	lib/host/level/text_line.c \
	lib/host/level/text_line.h \
	lib/host/level/text_sections.c \
	lib/host/level/text_sections.h \
	lib/host/level/tile_map.h \
	lib/host/level/values.c \
	lib/host/level/values.h \
	lib/host/input/actions.c \
	lib/host/input/arguments.h \
	lib/host/input/bindings.c \
	lib/host/input/bindings.h \
	lib/host/input/controls.c \
	lib/host/input/controls.h \
	lib/host/input/devices.c \
	lib/host/input/devices.h \
	lib/host/input/pads.c \
	lib/host/input/pads.h \
	lib/host/input/pointers.c \
	lib/host/input/pointers.h \
	lib/host/input/rebinding.c \
	lib/host/input/scripts.c \
	lib/host/input/share.c \
	lib/host/input/share.h \
	lib/host/input/strength.h \
	lib/host/draw/animation.c \
	lib/host/draw/animation.h \
	lib/host/draw/batch.c \
	lib/host/draw/batch.h \
	lib/host/draw/camera.c \
	lib/host/draw/camera.h \
	lib/host/draw/camera_motion.c \
	lib/host/draw/camera_motion.h \
	lib/host/draw/camera_record.c \
	lib/host/draw/camera_record.h \
	lib/host/draw/canvas.c \
	lib/host/draw/canvas.h \
	lib/host/draw/capture.c \
	lib/host/draw/capture.h \
	lib/host/draw/color.c \
	lib/host/draw/color.h \
	lib/host/draw/draw_list.c \
	lib/host/draw/draw_list.h \
	lib/host/draw/effects.c \
	lib/host/draw/effects.h \
	lib/host/draw/font.c \
	lib/host/draw/font.h \
	lib/host/draw/fractions.c \
	lib/host/draw/fractions.h \
	lib/host/draw/frame.c \
	lib/host/draw/frame.h \
	lib/host/draw/glyph_atlas.c \
	lib/host/draw/glyph_atlas.h \
	lib/host/draw/inspector.c \
	lib/host/draw/inspector.h \
	lib/host/draw/interpolation.c \
	lib/host/draw/interpolation.h \
	lib/host/draw/line_breaks.c \
	lib/host/draw/line_breaks.h \
	lib/host/draw/live_tiles.c \
	lib/host/draw/live_tiles.h \
	lib/host/draw/opengl.c \
	lib/host/draw/opengl.h \
	lib/host/draw/overlay.c \
	lib/host/draw/overlay.h \
	lib/host/draw/own_view.c \
	lib/host/draw/own_view.h \
	lib/host/draw/pictures.c \
	lib/host/draw/pictures.h \
	lib/host/draw/scenery.c \
	lib/host/draw/scenery.h \
	lib/host/draw/scenery_view.h \
	lib/host/draw/seen_list.c \
	lib/host/draw/seen_list.h \
	lib/host/draw/shapes.c \
	lib/host/draw/sprite.c \
	lib/host/draw/sprite.h \
	lib/host/draw/text.c \
	lib/host/draw/truetype.c \
	lib/host/draw/truetype.h \
	lib/host/draw/view.h \
	lib/host/draw/views.c \
	lib/host/audio/format.h \
	lib/host/audio/limiter.c \
	lib/host/audio/limiter.h \
	lib/host/audio/mixer.c \
	lib/host/audio/mixer.h \
	lib/host/audio/music.c \
	lib/host/audio/music.h \
	lib/host/audio/sounds.c \
	lib/host/audio/sounds.h \
	lib/host/audio/stream.c \
	lib/host/audio/stream.h \
	lib/host/audio/voice.c \
	lib/host/audio/voice.h \
	lib/host/menu/host_menus.c \
	lib/host/menu/host_menus.h \
	lib/host/menu/layout.c \
	lib/host/menu/layout.h \
	lib/host/menu/local_menu.h \
	lib/host/menu/menu_controls.c \
	lib/host/menu/menu_controls.h \
	lib/host/menu/message.h \
	lib/host/menu/navigation.c \
	lib/host/menu/navigation.h \
	lib/host/menu/navigation_commands.c \
	lib/host/menu/navigation_commands.h \
	lib/host/menu/navigation_draw.c \
	lib/host/menu/navigation_pointer.c \
	lib/host/menu/navigation_state.c \
	lib/host/menu/navigation_state.h \
	lib/host/menu/rows.c \
	lib/host/menu/rows.h \
	lib/host/menu/settings.c \
	lib/host/menu/settings.h \
	lib/host/menu/settings_file.c \
	lib/host/menu/settings_file.h \
	lib/host/menu/typewriter.c \
	lib/host/menu/typewriter.h \
	lib/host/menu/world_menus.c \
	lib/host/menu/world_menus.h \
	lib/host/game/best_score.c \
	lib/host/game/best_score.h \
	lib/host/game/current_level.c \
	lib/host/game/current_level.h \
	lib/host/game/game.c \
	lib/host/game/game.h \
	lib/host/game/kept_levels.c \
	lib/host/game/kept_levels.h \
	lib/host/game/restore_point.c \
	lib/host/game/restore_point.h \
	lib/host/game/room_memory.c \
	lib/host/game/room_memory.h \
	lib/host/game/saving.c \
	lib/host/game/saving.h \
	lib/host/game/slot_list.c \
	lib/host/game/slot_list.h \
	lib/host/game/slots.c \
	lib/host/game/slots.h \
	lib/host/game/text_variable.c \
	lib/host/game/text_variable.h \
	lib/host/game/travel.c \
	lib/host/game/travel.h \
	lib/host/plugins/installed.c \
	lib/host/plugins/installed.h \
	lib/host/plugins/plugin_file.c \
	lib/host/plugins/plugin_file.h \
	lib/host/plugins/plugins.c \
	lib/host/plugins/plugins.h \
	lib/host/plugins/swap.c \
	lib/host/plugins/swap.h \
	lib/host/plugins/unknown_types.c \
	lib/host/saves/chunks.c \
	lib/host/saves/chunks.h \
	lib/host/saves/head_chunk.c \
	lib/host/saves/head_chunk.h \
	lib/host/saves/level_place.c \
	lib/host/saves/level_place.h \
	lib/host/saves/save_file.c \
	lib/host/saves/save_file.h \
	lib/host/session/history.c \
	lib/host/session/history.h \
	lib/host/session/level_watch.c \
	lib/host/session/level_watch.h \
	lib/host/session/recorder.c \
	lib/host/session/recorder.h \
	lib/host/session/replay.c \
	lib/host/session/replay.h \
	lib/host/session/session.c \
	lib/host/session/session.h \
	lib/host/session/session_options.h \
	lib/host/online/online.h \
	lib/host/online/online_options.c \
	lib/host/online/online_options.h \
	lib/host/online/online_state.h \
	lib/host/online/rollback.c \
	lib/host/online/rollback.h \
	lib/host/online/rollback_answers.c \
	lib/host/online/rollback_answers.h \
	lib/host/online/rollback_check.c \
	lib/host/online/rollback_check.h \
	lib/host/online/rollback_digests.c \
	lib/host/online/rollback_digests.h \
	lib/host/online/rollback_inputs.c \
	lib/host/online/rollback_inputs.h \
	lib/host/online/rollback_transfer.c \
	lib/host/online/rollback_transfer.h \
	lib/host/app/host_keys.c \
	lib/host/app/host_keys.h \
	lib/host/app/loop.c \
	lib/host/app/loop.h \
	lib/host/app/main.c \
	lib/host/app/online_menu.c \
	lib/host/app/online_menu.h \
	lib/host/app/online_play.c \
	lib/host/app/online_play.h \
	lib/host/app/options.c \
	lib/host/app/options.h \
	lib/host/app/outputs.c \
	lib/host/app/outputs.h \
	lib/host/app/step_clock.c \
	lib/host/app/step_clock.h \
	lib/host/app/text_field.c \
	lib/host/app/text_field.h \
	lib/host/app/window.c \
	lib/host/app/window.h

if TMX
HOST_SOURCES += \
	lib/host/level/json_builder.c \
	lib/host/level/json_builder.h \
	lib/host/level/json_nodes.c \
	lib/host/level/json_nodes.h \
	lib/host/level/node.c \
	lib/host/level/node.h \
	lib/host/level/tmx.h \
	lib/host/level/tmx_data.c \
	lib/host/level/tmx_data.h \
	lib/host/level/tmx_edges.c \
	lib/host/level/tmx_edges.h \
	lib/host/level/tmx_file.c \
	lib/host/level/tmx_file.h \
	lib/host/level/tmx_map.c \
	lib/host/level/tmx_object.c \
	lib/host/level/tmx_object.h \
	lib/host/level/tmx_object_layer.c \
	lib/host/level/tmx_object_layer.h \
	lib/host/level/tmx_picture.c \
	lib/host/level/tmx_picture.h \
	lib/host/level/tmx_properties.c \
	lib/host/level/tmx_properties.h \
	lib/host/level/tmx_shape.c \
	lib/host/level/tmx_shape.h \
	lib/host/level/tmx_tile_layer.c \
	lib/host/level/tmx_tile_layer.h \
	lib/host/level/tmx_tileset.c \
	lib/host/level/tmx_tileset.h \
	lib/host/level/xml.c \
	lib/host/level/xml.h
endif

# What a program on the host links.
HOST_LIBS = lib/libvg3obj-host.la lib/libvg3obj.la

# What the host itself links, besides the core.
HOST_SYSTEM_LIBS = $(SDL_LIBS) $(MIXER_LIBS) $(VORBIS_LIBS) $(TTF_LIBS) $(IMAGE_LIBS) $(JSON_LIBS) \
	$(ENET_LIBS) $(ZSTD_LIBS) $(TMX_LIBS) -ldl -lm

HOST_CPPFLAGS = $(AM_CPPFLAGS) $(COMMON_CPPFLAGS) \
	$(SDL_CFLAGS) $(MIXER_CFLAGS) $(VORBIS_CFLAGS) $(TTF_CFLAGS) $(IMAGE_CFLAGS) $(JSON_CFLAGS) \
	$(ENET_CFLAGS) $(ZSTD_CFLAGS) $(TMX_CFLAGS) \
	-DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"' \
	-DPKGLIBDIR='"$(pkglibdir)"' -DPKGDATADIR='"$(pkgdatadir)"'

# For tests of what the library does not export: they link these in its place.
HOST_OBJECTS = $(lib_libvg3obj_host_la_OBJECTS)

lib_libvg3obj_host_la_SOURCES = $(HOST_SOURCES)
lib_libvg3obj_host_la_CPPFLAGS = $(HOST_CPPFLAGS)
lib_libvg3obj_host_la_LIBADD = lib/libvg3obj.la $(HOST_SYSTEM_LIBS)
lib_libvg3obj_host_la_LDFLAGS = -version-info 1:0:0 -no-undefined

# The maps that come with the game, for a build that can read them.
gamemapsdir = $(pkgdatadir)/levels
if TMX
dist_gamemaps_DATA = game/levels/2-bricks.tmx game/levels/tiles.png game/levels/tiles.tsx
endif
