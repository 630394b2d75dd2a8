/* Drawing text with a bitmap font. */
#include "host/base/host.h"
#include "host/draw/font.h"
#include "host/draw/pictures.h"

#include <stdarg.h>
#include <stdio.h>

enum { TEXT_SIZE = 1024, UNKNOWN_LETTER = 127 };

/* A character of UTF-8 takes one cell, however many bytes it has. */
static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static int64_t characters_in_line(const char *line)
{
    int64_t count = 0;
    for (; *line && *line != '\n'; line++) {
        count += starts_character(*line);
    }
    return count;
}

static void draw_letter(struct canvas *canvas, const struct picture *font, struct paint *paint,
                        char byte, struct area cell)
{
    const int code = (unsigned char)byte;
    if (code > FIRST_LETTER) {
        const int index = SDL_min(code, UNKNOWN_LETTER) - FIRST_LETTER;
        const int width = font->size.x / FONT_COLUMNS;
        const int height = font->size.y / FONT_ROWS;
        const SDL_Rect source = {index % FONT_COLUMNS * width, index / FONT_COLUMNS * height, width,
                                 height};
        set_paint_source(paint, font->size, source, SDL_FLIP_NONE);
        canvas_copy(canvas, paint, cell);
    }
}

/* `anchor` is the place that the text is aligned to, with the size of one cell. */
static void draw_lines(struct canvas *canvas, const struct picture *font, const char *text,
                       struct area anchor, enum vg3_align align, uint32_t color)
{
    struct paint paint = color_paint(color ? color : WHITE);
    paint.texture = font->texture;
    for (struct area cell = anchor; *text; cell.y += cell.h) {
        const int64_t width = characters_in_line(text) * cell.w;
        cell.x = anchor.x - (align == VGAG3_ALIGN_RIGHT    ? width
                             : align == VGAG3_ALIGN_CENTRE ? width / 2
                                                           : 0);
        for (; *text && *text != '\n'; text++) {
            if (starts_character(*text)) {
                draw_letter(canvas, font, &paint, *text, cell);
                cell.x += cell.w;
            }
        }
        text += *text == '\n';
    }
}

void VG3_draw_text(struct vg3_game *game, int x, int y, const struct vg3_text *style,
                   const char *format, ...)
{
    if (!check_game(game) || !game->host->canvas->is_drawing || !format) {
        return;
    }
    struct canvas *canvas = game->host->canvas;
    static const struct vg3_text defaults = {0};
    style = style ? style : &defaults;
    const struct picture *font =
        style->font ? vg3_pictures_get_for_drawing(game->host->pictures, style->font) : NULL;
    if (!font && vg3_font_define(game) == 0) {
        font = vg3_pictures_get_for_drawing(game->host->pictures, BUILT_IN_FONT);
    }
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!font || font->size.x < FONT_COLUMNS || font->size.y < FONT_ROWS || length < 0) {
        return;
    }
    const int scale = SDL_clamp(style->scale, 1, MAX_SCALE);
    const struct area cell =
        canvas_to_screen(canvas, (struct vg3_rect){x, y, font->size.x / FONT_COLUMNS * scale,
                                                   font->size.y / FONT_ROWS * scale});
    if (style->shadow) {
        const struct area behind = {cell.x + scale, cell.y + scale, cell.w, cell.h};
        draw_lines(canvas, font, text, behind, style->align, style->shadow);
    }
    draw_lines(canvas, font, text, cell, style->align, style->color);
}
