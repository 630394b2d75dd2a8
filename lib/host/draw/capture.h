/* Drawing a frame into memory or a file, with a window or without.
 *
 * The calls that draw return 0, or -1 if there is no frame. They return 1 if there is one but
 * something in it could not be drawn, such as a missing picture; then the last error says what. */
#ifndef VG3_HOST_CAPTURE_H
#define VG3_HOST_CAPTURE_H

#include "host/draw/canvas.h"
#include "host/draw/frame.h"

/* `pixels` is as in VG3_game_draw. */
int vg3_capture_pixels(struct frame *frame, struct canvas *canvas, uint32_t *pixels);

/* Writes PNG if `path` ends in .png, and else BMP. */
int vg3_capture_file(struct frame *frame, struct canvas *canvas, const char *path);

/* Fails if this build cannot write the format that `path` asks for. */
int vg3_capture_check_name(const char *path);

enum { BMP_HEADER_SIZE = 54 };

/* Returns whether a file that starts so is a screenshot. `width` and `height` are the view's. */
bool vg3_is_screenshot(const unsigned char header[BMP_HEADER_SIZE], int width, int height);

#endif
