/* Laying text out in lines, and measuring and drawing it, in any kind of font. */
#include "host/base/host.h"
#include "host/base/utf8.h"
#include "host/draw/font.h"
#include "host/draw/line_breaks.h"
#include "host/draw/pictures.h"
#include "host/draw/truetype.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

/* A style, with its font found and its defaults filled in. */
struct layout {
    struct face face;            /* its `font` is NULL for a sheet of cells */
    const struct picture *sheet; /* NULL outside drawing */
    bool is_built_in;
    SDL_Point cell; /* a sheet's advance, and the height of a line, without the scale */
    int scale;
    int64_t wrap_width; /* without the scale; -1: none */
    int64_t line_step;
};

struct line {
    const char *next; /* where the line after it starts */
    int64_t width;    /* without the scale */
};

static bool find_own_sheet(const struct vg3_host *host, const char *name, struct layout *layout)
{
    const struct picture *sheet = host->canvas->is_drawing
                                      ? vg3_pictures_get_for_drawing(host->pictures, name)
                                      : vg3_pictures_get(host->pictures, name);
    if (!sheet || !sheet->surface) {
        return false;
    }
    layout->sheet = sheet;
    layout->cell = (SDL_Point){sheet->size.x / FONT_COLUMNS, sheet->size.y / FONT_ROWS};
    return true;
}

/* The built-in font stands in for one that cannot be loaded. */
static struct layout layout_of(struct vg3_game *game, const struct vg3_text *style)
{
    const struct vg3_host *host = game->host;
    struct layout layout = {.scale = SDL_clamp(style->scale, 1, MAX_SCALE)};
    if (style->font && style->size &&
        vg3_fonts_get(host->fonts, style->font, style->size, &layout.face)) {
        layout.cell.y = layout.face.line_height;
    } else if (!style->font || style->size || !find_own_sheet(host, style->font, &layout)) {
        layout.is_built_in = true;
        layout.cell = (SDL_Point){LETTER_WIDTH, LETTER_HEIGHT};
        if (host->canvas->is_drawing && vg3_font_define(game) == 0) {
            layout.sheet = vg3_pictures_get_for_drawing(host->pictures, BUILT_IN_FONT);
        }
    }
    layout.wrap_width = style->width ? MAX(style->width, 0) / layout.scale : -1;
    layout.line_step = (int64_t)layout.cell.y * layout.scale + style->spacing;
    return layout;
}

/* Returns the character whose glyph shows `code`: a plain space for the other spaces, or 0 for one
 * that takes no room. */
ALWAYS_INLINE uint32_t shown_as(uint32_t code)
{
    if (LIKELY(code < 0xa0)) {
        return MAX(code, ' ');
    }
    switch (code) {
    case 0xa0:   /* no-break space */
    case 0x2009: /* thin space */
    case 0x202f: /* narrow no-break space */
        return ' ';
    case 0xad:   /* soft hyphen */
    case 0x2060: /* word joiner */
    case 0xfeff: /* byte order mark */
    case ZERO_WIDTH_SPACE:
        return 0;
    default:
        return code;
    }
}

/* Returns how far a glyph moves the pen, with its kerning after the `previous` one. */
static int advance_of(const struct layout *layout, uint32_t previous, uint32_t glyph)
{
    if (!layout->face.font || !glyph) {
        return glyph ? layout->cell.x : 0;
    }
    return vg3_face_kerning(&layout->face, previous, glyph) +
           vg3_face_advance(&layout->face, glyph);
}

/* The spaces at which a line is wrapped belong to it, but not to its width. */
static struct line line_at(const struct layout *layout, const char *text)
{
    const bool wraps = layout->wrap_width >= 0;
    struct line at_last_gap = {0};
    int64_t pen = 0;
    int64_t width = 0;
    uint32_t previous = 0;
    uint32_t last_letter = 0; /* the last character that is no space */
    bool follows_space = false;
    while (*text && *text != '\n') {
        const struct line so_far = {text, width};
        const uint32_t code = utf8_next(&text);
        const uint32_t glyph = shown_as(code);
        pen += advance_of(layout, previous, glyph);
        previous = glyph;
        if (wraps && is_breaking_space(code)) {
            follows_space = true;
            continue;
        }
        if (wraps && last_letter) {
            if (vg3_may_break(last_letter, code, follows_space)) {
                at_last_gap = so_far;
            }
            if (pen > layout->wrap_width && glyph && !is_combining(code)) {
                return at_last_gap.next ? at_last_gap : so_far;
            }
        }
        last_letter = code;
        follows_space = false;
        width = pen;
    }
    return (struct line){text + (*text == '\n'), width};
}

/* `cell` is that of a line's first character. Returns what is left of the `count` to draw. */
static int draw_from_sheet(struct canvas *canvas, const struct layout *layout, struct paint *paint,
                           const char *text, const char *end, struct area cell, int count)
{
    const SDL_Point size = layout->sheet->size;
    const int headroom = layout->is_built_in ? ACCENT_HEADROOM : 0;
    SDL_Rect source = {0, 0, layout->cell.x, layout->cell.y + headroom};
    paint->texture = layout->sheet->texture;
    cell.y -= (int64_t)headroom * layout->scale;
    cell.h += (int64_t)headroom * layout->scale;
    for (; text < end && count > 0; count--) {
        const uint32_t glyph = shown_as(utf8_next(&text));
        if (glyph > ' ') {
            const int index = glyph > LAST_LETTER && layout->is_built_in
                                  ? vg3_font_cell(glyph)
                                  : (int)MIN(glyph, LAST_LETTER) - FIRST_LETTER;
            source.x = (int)((unsigned)index % FONT_COLUMNS) * source.w;
            source.y = (int)((unsigned)index / FONT_COLUMNS) * source.h;
            set_paint_source(paint, size, source, SDL_FLIP_NONE);
            canvas_copy(canvas, paint, cell);
        }
        cell.x += glyph ? cell.w : 0;
    }
    return count;
}

static int draw_from_face(const struct layout *layout, struct paint *paint, const char *text,
                          const char *end, struct area cell, int count)
{
    const struct face *face = &layout->face;
    for (uint32_t previous = 0; text < end && count > 0; count--) {
        const uint32_t glyph = shown_as(utf8_next(&text));
        if (glyph) {
            cell.x += (int64_t)vg3_face_kerning(face, previous, glyph) * layout->scale;
            cell.w = (int64_t)vg3_face_advance(face, glyph) * layout->scale;
            if (glyph != ' ') {
                vg3_face_draw(face, paint, glyph, cell, layout->scale);
            }
            cell.x += cell.w;
        }
        previous = glyph;
    }
    return count;
}

/* `anchor` is the place that the text is aligned to, with the size of one cell. */
static void draw_lines(struct canvas *canvas, const struct layout *layout,
                       const struct vg3_text *style, const char *text, struct area anchor,
                       uint32_t color)
{
    struct paint paint = color_paint(color ? color : WHITE);
    const bool needs_width = layout->wrap_width >= 0 || style->align != VGAG3_ALIGN_LEFT;
    int count = style->typewriter ? style->typed : INT_MAX;
    for (struct area cell = anchor; *text && count > 0; cell.y += layout->line_step) {
        struct line line = {0};
        if (needs_width) {
            line = line_at(layout, text);
        } else {
            const char *newline = strchr(text, '\n');
            line.next = newline ? newline + 1 : text + strlen(text);
        }
        const int64_t width = line.width * layout->scale;
        cell.x = anchor.x - (style->align == VGAG3_ALIGN_RIGHT    ? width
                             : style->align == VGAG3_ALIGN_CENTRE ? width / 2
                                                                  : 0);
        count = layout->face.font
                    ? draw_from_face(layout, &paint, text, line.next, cell, count)
                    : draw_from_sheet(canvas, layout, &paint, text, line.next, cell, count);
        text = line.next;
    }
}

/* Makes an empty text if the format fails. */
__attribute__((format(printf, 2, 0))) static void format_text(char text[VGAG3_MAX_TEXT + 1],
                                                              const char *format, va_list arguments)
{
    const int length = vsnprintf(text, VGAG3_MAX_TEXT + 1, format, arguments);
    if (length < 0 || length > VGAG3_MAX_TEXT) {
        text[length < 0 ? 0 : utf8_cut_length(text, VGAG3_MAX_TEXT)] = '\0';
    }
}

static const struct vg3_text defaults = {0};

void VG3_draw_text(struct vg3_game *game, int x, int y, const struct vg3_text *style,
                   const char *format, ...)
{
    if (!check_game(game) || !game->host->canvas->is_drawing || !format) {
        return;
    }
    struct canvas *canvas = game->host->canvas;
    style = style ? style : &defaults;
    const struct layout layout = layout_of(game, style);
    if (!layout.face.font && (!layout.sheet || layout.cell.x == 0 || layout.cell.y == 0)) {
        return;
    }
    char text[VGAG3_MAX_TEXT + 1];
    va_list arguments;
    va_start(arguments, format);
    format_text(text, format, arguments);
    va_end(arguments);
    const int scale = layout.scale;
    const struct area cell = canvas_to_screen(
        canvas, (struct vg3_rect){x, y, layout.cell.x * scale, layout.cell.y * scale});
    if (style->shadow) {
        const struct area behind = {cell.x + scale, cell.y + scale, cell.w, cell.h};
        draw_lines(canvas, &layout, style, text, behind, style->shadow);
    }
    draw_lines(canvas, &layout, style, text, cell, style->color);
}

struct vg3_text_size VG3_measure_text(struct vg3_game *game, const struct vg3_text *style,
                                      const char *format, ...)
{
    struct vg3_text_size size = {0};
    if (!check_game(game) || !format) {
        return size;
    }
    const struct layout layout = layout_of(game, style ? style : &defaults);
    char text[VGAG3_MAX_TEXT + 1];
    va_list arguments;
    va_start(arguments, format);
    format_text(text, format, arguments);
    va_end(arguments);
    int64_t width = 0;
    for (const char *at = text; *at; size.lines++) {
        const struct line line = line_at(&layout, at);
        width = MAX(width, line.width);
        for (; at < line.next; size.characters++) {
            utf8_next(&at);
        }
    }
    const int64_t height =
        (size.lines - 1) * layout.line_step + (int64_t)layout.cell.y * layout.scale;
    size.width = (int)MIN(width * layout.scale, INT_MAX);
    size.height = size.lines > 0 ? (int)SDL_clamp(height, 0, INT_MAX) : 0;
    return size;
}
