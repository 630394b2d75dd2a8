#include "host/menu/layout.h"

#include "common/macros.h"
#include "host/base/utf8.h"

#include <SDL.h>

#define DEFAULT_SELECTED 0xffffd84aU
#define DEFAULT_PANEL 0xf0141a30U
#define DEFAULT_TEXT 0xffffffffU

/* In heights of a line: the least width of the panel, and of the column of values. */
enum { PANEL_LINES = 10, VALUE_LINES = 7 };

struct layout {
    struct vg3_game *game;
    struct vg3_menu_page *page;
    struct vg3_text text, title;
    uint32_t selected;
    int line;                /* the height of one */
    int gap;                 /* above and below each row's text */
    int value_width;         /* 0 if no row has a value */
    struct vg3_rect content; /* where rows go, below the title */
};

static bool has_value(const struct vg3_menu_row *row)
{
    return row->kind == VGAG3_ROW_SLIDER || row->kind == VGAG3_ROW_VALUE;
}

int vg3_row_text_length(const struct vg3_menu_row *row)
{
    int length = 0;
    for (const char *at = row->label; row->kind == VGAG3_ROW_TEXT && *at; length++) {
        utf8_next(&at);
    }
    return length;
}

static struct vg3_text_size measure(const struct layout *layout, struct vg3_text style, int width,
                                    const char *text)
{
    style.width = width;
    return VG3_measure_text(layout->game, &style, "%s", text);
}

static int label_width(const struct layout *layout, const struct vg3_menu_row *row)
{
    return MAX(1, layout->content.w - (has_value(row) ? layout->value_width + layout->line : 0));
}

static int row_height(const struct layout *layout, int index)
{
    const struct vg3_menu_row *row = &layout->page->rows[index];
    const int label = measure(layout, layout->text, label_width(layout, row), row->label).height;
    const int value = row->kind == VGAG3_ROW_VALUE
                          ? measure(layout, layout->text, layout->value_width, row->value).height
                          : 0;
    return MAX(MAX(label, value), layout->line) + 2 * layout->gap;
}

/* Sets the widths of the content and of the values, within `room`. */
static void find_widths(struct layout *layout, int room, bool fills_room)
{
    const struct vg3_menu_page *page = layout->page;
    int widest = PANEL_LINES * layout->line;
    int widest_label = 0;
    int widest_value = 0;
    for (int i = 0; i < page->count; i++) {
        const struct vg3_menu_row *row = &page->rows[i];
        const int width = measure(layout, layout->text, 0, row->label).width;
        widest = MAX(widest, width);
        if (has_value(row)) {
            const int value = measure(layout, layout->text, 0, row->value).width;
            widest_label = MAX(widest_label, width + layout->line);
            widest_value = MAX(widest_value, MAX(value, VALUE_LINES * layout->line));
        }
    }
    if (page->title) {
        layout->title.scale *= 2;
        if (measure(layout, layout->title, 0, page->title).width > room) {
            layout->title.scale /= 2;
        }
        const int width = measure(layout, layout->title, 0, page->title).width;
        widest = MAX(widest, width);
    }
    widest = MAX(widest, widest_label + widest_value);
    layout->content.w = MAX(1, fills_room ? room : MIN(widest, room));
    layout->value_width = MIN(widest_value, MAX(room - widest_label, room / 2));
}

static bool is_placed(struct vg3_rect area)
{
    return area.x || area.y || area.w || area.h;
}

/* Returns where a panel starts on one axis. */
static int panel_start(int wanted, bool has_fixed_size, int size, int screen)
{
    return has_fixed_size ? wanted : MAX(0, MIN(wanted, screen - size));
}

static void place_panel(struct layout *layout, const struct vg3_menu_style *style,
                        struct vg3_point screen)
{
    struct vg3_menu_page *page = layout->page;
    const int line = layout->line;
    const int padding = line * 3 / 4;
    const struct vg3_rect area = style->area;
    find_widths(layout, (area.w > 0 ? area.w : screen.x - line) - 2 * padding, area.w > 0);
    const int title =
        page->title
            ? measure(layout, layout->title, layout->content.w, page->title).height + line / 2
            : 0;
    const int most = (area.h > 0 ? area.h : screen.y - line) - 2 * padding - title;
    int height = 0;
    for (int i = 0; i < page->count && height < most; i++) {
        height += row_height(layout, i);
    }
    layout->content.h = area.h > 0 ? most : MIN(height, most);
    const int width = area.w > 0 ? area.w : layout->content.w + 2 * padding;
    height = layout->content.h + 2 * padding + title;
    page->rect = (struct vg3_rect){(screen.x - width) / 2, (screen.y - height) / 2, width, height};
    if (is_placed(area) || style->at_pointer) {
        page->rect.x = panel_start(area.x, area.w > 0 && !style->at_pointer, width, screen.x);
        page->rect.y = panel_start(area.y, area.h > 0 && !style->at_pointer, height, screen.y);
    }
    layout->content.x = page->rect.x + padding;
    layout->content.y = page->rect.y + padding + title;
}

/* Returns the first row of a view that ends with the row `last`. */
static int first_for(const struct layout *layout, int last)
{
    int first = last;
    int height = row_height(layout, last);
    while (first > 0 && (height += row_height(layout, first - 1)) <= layout->content.h) {
        first--;
    }
    return first;
}

static void place_rows(const struct layout *layout, struct scroll *scroll)
{
    const struct vg3_menu_page *page = layout->page;
    const struct vg3_rect content = layout->content;
    if (scroll->follows && page->selected >= 0) {
        const int least = first_for(layout, page->selected);
        scroll->first = SDL_clamp(scroll->first, least, page->selected);
    }
    const int most = page->count ? first_for(layout, page->count - 1) : 0;
    *scroll = (struct scroll){.first = SDL_clamp(scroll->first, 0, most)};
    for (int i = scroll->first, y = content.y; i < page->count; i++) {
        struct vg3_menu_row *row = &page->rows[i];
        const int height = row_height(layout, i);
        if (i > scroll->first && y + height > content.y + content.h) {
            break;
        }
        const int margin = layout->line / 4;
        row->rect = (struct vg3_rect){content.x - margin, y, content.w + 2 * margin, height};
        if (row->kind == VGAG3_ROW_SLIDER) {
            const int number = measure(layout, layout->text, 0, "0000").width;
            const int own = measure(layout, layout->text, 0, row->value).width;
            row->bar = (struct vg3_rect){
                content.x + content.w - layout->value_width, y + layout->gap + layout->line / 4,
                MAX(2, layout->value_width - MAX(number, own)), MAX(1, layout->line / 2)};
        }
        scroll->last = i;
        y += height;
    }
}

static void draw_wrapped(const struct layout *layout, struct vg3_text style, struct vg3_rect place,
                         const char *text)
{
    const int x = style.align == VGAG3_ALIGN_RIGHT    ? place.x + place.w
                  : style.align == VGAG3_ALIGN_CENTRE ? place.x + place.w / 2
                                                      : place.x;
    style.width = place.w;
    VG3_draw_text(layout->game, x, place.y, &style, "%s", text);
}

/* `typed` is how much of a text row shows. */
static void draw_row(const struct layout *layout, int index, int typed)
{
    struct vg3_game *game = layout->game;
    const struct vg3_menu_row *row = &layout->page->rows[index];
    const struct vg3_rect content = layout->content;
    const int y = row->rect.y + layout->gap;
    struct vg3_text style = layout->text;
    style.typewriter = row->kind == VGAG3_ROW_TEXT;
    style.typed = typed;
    if (index == layout->page->selected) {
        style.color = layout->selected;
        VG3_draw_box(game, row->rect, VG3_fade(style.color, 1, 5));
    }
    style.align = has_value(row) ? VGAG3_ALIGN_LEFT : style.align;
    draw_wrapped(layout, style, (struct vg3_rect){content.x, y, label_width(layout, row), 0},
                 row->label);
    style.align = VGAG3_ALIGN_RIGHT;
    const int values = content.x + content.w - layout->value_width;
    draw_wrapped(layout, style, (struct vg3_rect){values, y, layout->value_width, 0}, row->value);
    if (row->kind == VGAG3_ROW_SLIDER) {
        struct vg3_rect filled = row->bar;
        filled.w = (int)((int64_t)filled.w * row->part / row->whole);
        VG3_draw_box(game, row->bar, VG3_fade(style.color, 1, 4));
        VG3_draw_box(game, filled, style.color);
    }
}

static void draw_scroll_bar(const struct layout *layout, struct scroll scroll)
{
    const struct vg3_menu_page *page = layout->page;
    const int shown = scroll.last + 1 - scroll.first;
    if (shown < page->count) {
        const struct vg3_rect content = layout->content;
        const int width = MAX(1, layout->line / 5);
        struct vg3_rect bar = {page->rect.x + page->rect.w - 2 * width, content.y, width,
                               content.h};
        VG3_draw_box(layout->game, bar, VG3_fade(layout->text.color, 1, 4));
        bar.y += (int)((int64_t)content.h * scroll.first / page->count);
        bar.h = MAX(width, (int)((int64_t)content.h * shown / page->count));
        VG3_draw_box(layout->game, bar, layout->text.color);
    }
}

static void draw_panel(const struct layout *layout, uint32_t color, struct scroll scroll)
{
    const struct vg3_menu_page *page = layout->page;
    VG3_draw_box(layout->game, page->rect, color);
    VG3_draw_outline(layout->game, page->rect, VG3_fade(layout->text.color, 1, 2));
    if (page->title) {
        const struct vg3_rect content = layout->content;
        const int padding = content.x - page->rect.x;
        draw_wrapped(layout, layout->title,
                     (struct vg3_rect){content.x, page->rect.y + padding, content.w, 0},
                     page->title);
    }
    int untyped = page->untyped;
    for (int i = page->count - 1; i >= scroll.first; i--) {
        const int length = vg3_row_text_length(&page->rows[i]);
        if (i <= scroll.last && (length > 0 || page->untyped == 0)) {
            draw_row(layout, i, length - untyped);
        }
        untyped = MAX(0, untyped - length);
    }
    draw_scroll_bar(layout, scroll);
}

void vg3_page_draw(struct vg3_game *game, struct vg3_menu_page *page,
                   const struct vg3_menu_style *style, struct vg3_point screen,
                   struct scroll *scroll)
{
    struct layout layout = {game, page, .text = style->text,
                            .selected = style->selected ? style->selected : DEFAULT_SELECTED};
    /* The built-in font is too small for a menu on a large screen. */
    const int scale = style->text.font ? 1 : MAX(1, MIN(screen.x / 320, screen.y / 180));
    layout.text.scale = style->text.scale > 0 ? MIN(style->text.scale, 256) : scale;
    layout.text.typewriter = 0;
    layout.text.color = style->text.color ? style->text.color : DEFAULT_TEXT;
    layout.line = MAX(1, measure(&layout, layout.text, 0, "M").height);
    layout.gap = MAX(1, layout.line / 6);
    layout.title = layout.text;
    layout.title.color = layout.selected;
    layout.title.align = VGAG3_ALIGN_CENTRE;
    place_panel(&layout, style, screen);
    place_rows(&layout, scroll);
    if (style->text.align == VGAG3_ALIGN_LEFT && !layout.value_width && style->area.w <= 0) {
        layout.text.align = VGAG3_ALIGN_CENTRE;
    }
    if (style->shade) {
        VG3_draw_box(game, (struct vg3_rect){0, 0, screen.x, screen.y}, style->shade);
    }
    if (style->f_draw) {
        style->f_draw(game, page);
    } else if (page->count || page->title) {
        draw_panel(&layout, style->panel ? style->panel : DEFAULT_PANEL, *scroll);
    }
}
