// The calls of lib/host/platform/page_web.h, for emcc's --js-library. Module.page is in page.js.
mergeInto(LibraryManager.library, {
  // SDL's sound needs the last two, and does not say so.
  vg3_page_run__deps: ['emscripten_exit_with_live_runtime', '$dynCall', '$autoResumeAudioContext'],
  vg3_page_run: function(frame, suspend) {
    Module.page.run(wasmTable.get(frame), wasmTable.get(suspend));
    _emscripten_exit_with_live_runtime();
  },
  vg3_page_end: function(status) { Module.page.end(status); },
  vg3_page_wants_quit: function() { return Module.page.wantsQuit; },
  vg3_page_width: function() { return Module.page.pixels().width; },
  vg3_page_height: function() { return Module.page.pixels().height; },
  vg3_page_is_full_screen: function() { return Module.page.fullScreen.isWanted; },
  vg3_page_set_full_screen: function(full) { Module.page.fullScreen.set(!!full); },
});
