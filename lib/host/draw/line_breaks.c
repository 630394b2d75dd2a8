#include "host/draw/line_breaks.h"

#include <string.h>

/* Chinese and Japanese, which are written without spaces. */
static bool is_ideographic(uint32_t code)
{
    return (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0xff00 && code <= 0xff9f) || (code >= 0x20000 && code <= 0x3ffff);
}

static bool is_among(uint32_t code, const uint_least16_t *codes)
{
    while (*codes && *codes != code) {
        codes++;
    }
    return *codes != 0;
}

/* This holds after a space too, which French has before some of them. */
static bool cannot_start_line(uint32_t code)
{
    if (code < 0x80) {
        return strchr("!),.:;?]}", (int)code) != NULL;
    }
    return is_combining(code) ||
           is_among(code, u"»›’”…‥、。，．・：；？！）］｝」』】〕〉》〜ーゝゞヽヾ々"
                          u"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ");
}

static bool cannot_end_line(uint32_t code)
{
    return is_among(code, code < 0x80 ? u"([{" : u"«‹¿¡（［｛「『【〔〈《");
}

static bool is_dash(uint32_t code)
{
    return code == '-' || code == 0x2010 || code == 0x2013 || code == 0x2014;
}

bool vg3_may_break(uint32_t before, uint32_t after, bool has_space_between)
{
    const bool is_gap = has_space_between || is_ideographic(before) || is_ideographic(after) ||
                        (is_dash(before) && !is_dash(after) && after >= 'A');
    return is_gap && !cannot_end_line(before) && !cannot_start_line(after);
}
