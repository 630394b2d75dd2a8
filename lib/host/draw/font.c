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
/* clang-format on */

int vg3_font_define(struct vg3_game *game)
{
    if (vg3_pictures_has(game->host->pictures, BUILT_IN_FONT)) {
        return 0;
    }
    uint32_t(*sheet)[SHEET_WIDTH] = calloc((size_t)FONT_ROWS * LETTER_HEIGHT, sizeof *sheet);
    if (!sheet) {
        return FAIL(NO_MEMORY);
    }
    for (int letter = 0; letter < FONT_COLUMNS * FONT_ROWS; letter++) {
        const int left = letter % FONT_COLUMNS * LETTER_WIDTH;
        int y = letter / FONT_COLUMNS * LETTER_HEIGHT;
        for (const char *digit = glyphs[letter]; *digit; digit++, y++) {
            const int row = *digit <= '9' ? *digit - '0' : *digit - 'a' + 10;
            for (int x = 0; x < GLYPH_WIDTH; x++) {
                sheet[y][left + x] = row >> (GLYPH_WIDTH - 1 - x) & 1 ? WHITE : 0;
            }
        }
    }
    const int result =
        VG3_picture_define(game, BUILT_IN_FONT, SHEET_WIDTH, FONT_ROWS * LETTER_HEIGHT, sheet[0]);
    free(sheet);
    return result;
}
