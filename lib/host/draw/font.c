#include "host/draw/font.h"

#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/color.h"
#include "host/draw/pictures.h"

enum { GLYPH_WIDTH = 5, SHEET_WIDTH = FONT_COLUMNS * LETTER_WIDTH };

/* Each digit, in base 32, is a row of five pixels from the top down. */
/* clang-format off */
static const char *const glyphs[FONT_COLUMNS * FONT_ROWS] = {
    "", "4444404", "aaa", "aavavaa", "4fke5u4", "pp248jj", "cik8lid", "448",
    "2488842", "8422248", "04lel4", "044v44", "00000cc48", "000v", "00000cc", "11248gg",
    "ehjlphe", "4c4444e", "eh168gv", "eh161he", "26aiv22", "vgu11he", "68guhhe", "v124444",
    "ehhehhe", "ehhf12c", "0cc0cc", "0cc0cc48", "248g842", "00v0v", "8421248", "eh12404",
    "ehnlmgf", "ehhvhhh", "uhhuhhu", "ehggghe", "uhhhhhu", "vgguggv", "vgguggg", "ehgjhhf",
    "hhhvhhh", "e44444e", "1111hhe", "hikokih", "ggggggv", "hrllhhh", "hpljhhh", "ehhhhhe",
    "uhhuggg", "ehhhlid", "uhhuihh", "ehge1he", "v444444", "hhhhhhe", "hhhhaa4", "hhhllrh",
    "hha4ahh", "hha4444", "v1248gv", "e88888e", "gg84211", "e22222e", "4ah", "0000000v",
    "84", "00e1fhf", "gguhhhu", "00fgggf", "11fhhhf", "00ehvgf", "78u8888", "00fhhhf1e",
    "gguhhhh", "40c444e", "2062222ic", "gghisih", "c444446", "00qllll", "00uhhhh", "00ehhhe",
    "00uhhhugg", "00fhhhf11", "00mpggg", "00fge1u", "88u8887", "00hhhhf", "00hhaa4", "00hhlla",
    "00ha4ah", "00hhhhf1e", "00v248v", "6448446", "4444444", "c44244c", "008l2", "vhhhhhv",
};

/* The other characters that have a drawing of their own. */
static const struct symbol {
    uint32_t code;
    const char *rows;
} symbols[] = {
    {u'¡', "4044444"}, {u'¢', "04fkkf4"}, {u'£', "698u88v"}, {u'¤', "0heaeh"}, {u'¥', "ha4v4v4"},
    {u'¦', "4440444"}, {u'§', "fgehe1u"}, {u'¨', "a"}, {u'©', "ehnpnhe"}, {u'ª', "eiie0u"},
    {u'«', "005aka5"}, {u'¬', "000v11"}, {u'®', "ehtrlhe"}, {u'¯', "v"}, {u'°', "ciic"},
    {u'±', "44v440v"}, {u'²', "c248e"}, {u'³', "c242c"}, {u'´', "24"}, {u'µ', "00hhhjtgg"},
    {u'¶', "fttd555"}, {u'·', "0004"}, {u'¸', "00000004c"}, {u'¹', "4c44e"}, {u'º', "ciic0u"},
    {u'»', "00ka5ak"}, {u'¼', "ggi4b71"}, {u'½', "ggi4a23"}, {u'¾', "o8q4b71"}, {u'¿', "4048ghe"},
    {u'Æ', "fkkvkkn"}, {u'Ð', "e99t99e"}, {u'×', "0ha4ah"}, {u'Ø', "fjlllpu"}, {u'Þ', "guhhhug"},
    {u'ß', "ciikihm"}, {u'æ', "00q5fkb"}, {u'ð', "a4a1fhe"}, {u'÷', "040v04"}, {u'ø', "00fjlpu"},
    {u'þ', "gguhhhugg"}, {u'ď', "55ckkkc"}, {u'Đ', "e99t99e"}, {u'đ', "272eiie"}, {u'ģ', "24fhhhf1e"},
    {u'Ħ', "hvhvhhh"}, {u'ħ', "8s8e999"}, {u'ı', "00c444e"}, {u'Ĳ', "hhhhhli"}, {u'ĳ', "h0hhhhh52"},
    {u'ĸ', "00hisih"}, {u'Ľ', "iikgggv"}, {u'ľ', "p9a888c"}, {u'Ŀ', "gggiggv"}, {u'ŀ', "o88a88c"},
    {u'Ł', "88aco8f"}, {u'ł', "c464c46"}, {u'ŉ', "gge9999"}, {u'Ŋ', "hpljhhh16"}, {u'ŋ', "00uhhhh16"},
    {u'Œ', "fkknkkf"}, {u'œ', "00alnkb"}, {u'ť', "99s8887"}, {u'Ŧ', "v44e444"}, {u'ŧ', "88u8s87"},
    {u'ſ', "6988888"}, {u'‐', "000e"}, {u'‑', "000e"}, {u'–', "000v"}, {u'—', "000v"},
    {u'‘', "244"}, {u'’', "448"}, {u'‚', "00000448"}, {u'“', "5aa"}, {u'”', "aak"},
    {u'„', "00000aak"}, {u'†', "4e44444"}, {u'•', "00eee"}, {u'…', "000000l"}, {u'‹', "0024842"},
    {u'›', "0084248"}, {u'€', "78u8u87"}, {u'←', "048v84"}, {u'↑', "4el4444"}, {u'→', "042v24"},
    {u'↓', "4444le4"}, {u'−', "000v"}, {u'♥', "0avve4"},
};

/* Those that are an ASCII letter with a mark. */
static const struct accent {
    const char *rows;
    bool is_below;
    const uint_least16_t *codes;
    const char *letters;
} accents[] = {
    {"84", false, u"ÀÈÌÒÙàèìòù", "AEIOUaeiou"}, /* grave */
    {"24", false, u"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"}, /* acute */
    {"4a", false, u"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"}, /* circumflex */
    {"di", false, u"ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"}, /* tilde */
    {"0e", false, u"ĀāĒēĪīŌōŪū", "AaEeIiOoUu"}, /* macron */
    {"he", false, u"ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"}, /* breve */
    {"04", false, u"ĊċĖėĠġİŻż", "CcEeGgIZz"}, /* dot */
    {"0a", false, u"ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"}, /* diaeresis */
    {"ea", false, u"ÅåŮů", "AaUu"}, /* ring */
    {"5a", false, u"ŐőŰű", "OoUu"}, /* double acute */
    {"a4", false, u"ČčĎĚěŇňŘřŠšŤŽž", "CcDEeNnRrSsTZz"}, /* caron */
    {"4c", true, u"ÇçĢĶķĻļŅņŖŗŞşŢţ", "CcGKkLlNnRrSsTt"}, /* cedilla */
    {"23", true, u"ĄąĘęĮįŲų", "AaEeIiUu"}, /* ogonek */
    {"48", true, u"ȘșȚț", "SsTt"}, /* comma */
};
/* clang-format on */

/* The picture has a cell for each character up to here, and then the later ones in `extras`. */
enum { LAST_IN_ORDER = 0x17f, CELLS_IN_ORDER = LAST_IN_ORDER + 1 - FIRST_LETTER };

static const uint_least16_t extras[] = u"ȘșȚț‐‑–—‘’‚“”„†•…‹›€←↑→↓−♥";

enum {
    SHEET_ROWS = (CELLS_IN_ORDER + VGAG3_COUNT(extras)) / FONT_COLUMNS + 1,
    CELL_HEIGHT = ACCENT_HEADROOM + LETTER_HEIGHT,
    CAPITAL_ROWS = 7
};

typedef uint32_t sheet_row[SHEET_WIDTH];

int vg3_font_cell(uint32_t code)
{
    if (code >= 0xa0 && code <= LAST_IN_ORDER) {
        return (int)code - FIRST_LETTER;
    }
    for (int i = 0; extras[i]; i++) {
        if (extras[i] == code) {
            return CELLS_IN_ORDER + i;
        }
    }
    return LAST_LETTER - FIRST_LETTER;
}

/* `y` counts from the top of the line. */
static void draw_rows(sheet_row *sheet, int cell, int y, const char *rows)
{
    const int left = cell % FONT_COLUMNS * LETTER_WIDTH;
    y += cell / FONT_COLUMNS * CELL_HEIGHT + ACCENT_HEADROOM;
    for (; *rows; rows++, y++) {
        const int row = *rows <= '9' ? *rows - '0' : *rows - 'a' + 10;
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            sheet[y][left + x] |= row >> (GLYPH_WIDTH - 1 - x) & 1 ? WHITE : 0;
        }
    }
}

/* Draws a tall letter one pixel lower, by leaving out a row that repeats, or else its second. */
static void draw_shortened(sheet_row *sheet, int cell, const char *rows)
{
    int left_out = 1;
    for (int y = CAPITAL_ROWS - 1; y > 0; y--) {
        left_out = rows[y] == rows[y - 1] ? y : left_out;
    }
    for (int y = 0; y < CAPITAL_ROWS; y++) {
        if (y != left_out) {
            draw_rows(sheet, cell, y + (y < left_out), (const char[]){rows[y], '\0'});
        }
    }
}

/* A mark above a letter has two rows, and an empty one under them. */
static void draw_accented(sheet_row *sheet, int cell, char letter, const struct accent *accent)
{
    const char *rows = glyphs[letter - FIRST_LETTER];
    if (accent->is_below) {
        draw_rows(sheet, cell, 0, rows);
        draw_rows(sheet, cell, CAPITAL_ROWS, accent->rows);
    } else if (rows[1] == '0') { /* a small letter; i and j lose their dot */
        draw_rows(sheet, cell, 1, rows + 1);
        draw_rows(sheet, cell, -1, accent->rows);
    } else {
        draw_shortened(sheet, cell, rows);
        draw_rows(sheet, cell, -ACCENT_HEADROOM, accent->rows);
    }
}

int vg3_font_define(struct vg3_game *game)
{
    if (vg3_pictures_has(game->host->pictures, BUILT_IN_FONT)) {
        return 0;
    }
    sheet_row *sheet = calloc((size_t)SHEET_ROWS * CELL_HEIGHT, sizeof *sheet);
    if (!sheet) {
        return FAIL(NO_MEMORY);
    }
    for (int cell = 0; cell < FONT_COLUMNS * FONT_ROWS; cell++) {
        draw_rows(sheet, cell, 0, glyphs[cell]);
    }
    for (size_t i = 0; i < VGAG3_COUNT(symbols); i++) {
        draw_rows(sheet, vg3_font_cell(symbols[i].code), 0, symbols[i].rows);
    }
    for (const struct accent *accent = accents; accent < accents + VGAG3_COUNT(accents); accent++) {
        for (size_t i = 0; accent->codes[i]; i++) {
            draw_accented(sheet, vg3_font_cell(accent->codes[i]), accent->letters[i], accent);
        }
    }
    const int result =
        VG3_picture_define(game, BUILT_IN_FONT, SHEET_WIDTH, SHEET_ROWS * CELL_HEIGHT, sheet[0]);
    free(sheet);
    return result;
}
