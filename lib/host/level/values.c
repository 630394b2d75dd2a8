#include "host/level/values.h"
#include "host/base/ascii.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LARGEST_NUMBER = 1e15; /* its thousandths fit in 64 bits */

/* Appends digits to `*number`, and returns how many there were. */
static int scan_digits(const char **text, double *number)
{
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++) {
        *number = *number * 10 + (**text - '0');
    }
    return count;
}

static int scan_sign(const char **text)
{
    const char first = **text;
    *text += first == '-' || first == '+';
    return first == '-' ? -1 : 1;
}

/* strtod would want a decimal comma in a game that has called setlocale. */
bool vg3_scan_number(const char **text, double *number)
{
    const char *next = *text;
    const int sign = scan_sign(&next);
    double digits = 0;
    double exponent = 0;
    const int whole = scan_digits(&next, &digits);
    int decimals = 0;
    if (*next == '.') {
        next++;
        decimals = scan_digits(&next, &digits);
    }
    if (whole + decimals == 0) {
        return false;
    }
    if (*next == 'e' || *next == 'E') {
        next++;
        const int exponent_sign = scan_sign(&next);
        if (scan_digits(&next, &exponent) == 0) {
            return false;
        }
        exponent *= exponent_sign;
    }
    exponent -= decimals;
    *number = sign * (exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent));
    *text = next;
    return fabs(*number) <= LARGEST_NUMBER;
}

bool vg3_parse_number(const char *text, double *number)
{
    return vg3_scan_number(&text, number) && *text == '\0';
}

bool vg3_parse_color(const char *text, uint32_t *color)
{
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != '\0' || (length != 6 && length != 8)) {
        return false;
    }
    *color = (uint32_t)strtoul(text, NULL, 16) | (length == 6 ? 0xff000000U : 0);
    return true;
}

void vg3_classify(struct vg3_property *property)
{
    const char *text = property->text;
    double number;
    uint32_t color;
    property->kind = VGAG3_PROPERTY_TEXT;
    property->number = 0;
    if (vg3_parse_number(text, &number)) {
        const bool whole = !strpbrk(text, ".eE");
        property->kind = whole ? VGAG3_PROPERTY_INT : VGAG3_PROPERTY_DECIMAL;
        property->number = llround(whole ? number : number * 1000);
    } else if (equal_any_case(text, "true") || equal_any_case(text, "false")) {
        property->kind = VGAG3_PROPERTY_BOOL;
        property->number = equal_any_case(text, "true");
    } else if (*text == '#' && vg3_parse_color(text, &color)) {
        property->kind = VGAG3_PROPERTY_COLOR;
        property->number = color;
    }
}

const struct vg3_property *vg3_find_declared(const struct vg3_property *list, const char *name)
{
    for (; list && list->name; list++) {
        if (equal_any_case(list->name, name)) {
            return list;
        }
    }
    return NULL;
}

static bool convert(struct vg3_property *value, enum vg3_property_kind wanted)
{
    if (wanted == VGAG3_PROPERTY_TEXT && value->kind != VGAG3_PROPERTY_OBJECT) {
        value->number = 0;
        return true;
    }
    if (value->kind == VGAG3_PROPERTY_TEXT) {
        vg3_classify(value);
    }
    if (value->kind == VGAG3_PROPERTY_INT && wanted == VGAG3_PROPERTY_DECIMAL) {
        value->number *= 1000;
        return true;
    }
    if (value->kind == VGAG3_PROPERTY_INT && wanted == VGAG3_PROPERTY_BOOL) {
        return value->number == 0 || value->number == 1;
    }
    if (value->kind == VGAG3_PROPERTY_DECIMAL && wanted == VGAG3_PROPERTY_INT) {
        const bool whole = value->number % 1000 == 0;
        value->number /= 1000;
        return whole;
    }
    return value->kind == wanted;
}

static const char *describe_kind(enum vg3_property_kind kind)
{
    switch (kind) {
    case VGAG3_PROPERTY_INT:
        return "a whole number";
    case VGAG3_PROPERTY_DECIMAL:
        return "a number such as 1.5";
    case VGAG3_PROPERTY_BOOL:
        return "true or false";
    case VGAG3_PROPERTY_COLOR:
        return "a colour such as #ff8000";
    case VGAG3_PROPERTY_OBJECT:
        return "a reference to an object";
    default:
        return "text";
    }
}

int vg3_convert_property(const struct property *property, const struct vg3_property *declared,
                         struct vg3_property *result)
{
    const struct vg3_property *given = &property->value;
    *result = *given;
    if (!convert(result, declared->kind)) {
        return vg3_level_error(EINVAL, property->location, "'%s' must be %s, not %s'%.80s'",
                               declared->name, describe_kind(declared->kind),
                               given->kind == VGAG3_PROPERTY_OBJECT ? "the reference " : "",
                               given->text);
    }
    result->kind = declared->kind;
    return 0;
}

/* Levenshtein's distance between the names' starts, ignoring letter case. */
static size_t edit_distance(const char *first, const char *second)
{
    enum { LONGEST = VGAG3_OID_SIZE - 1 };
    const size_t columns = MIN(strlen(second), (size_t)LONGEST);
    size_t costs[LONGEST + 1];
    for (size_t column = 0; column <= columns; column++) {
        costs[column] = column;
    }
    for (size_t row = 0; row < LONGEST && first[row]; row++) {
        size_t diagonal = costs[0]++;
        for (size_t column = 1; column <= columns; column++) {
            const size_t above = costs[column];
            const size_t gap = 1 + (above < costs[column - 1] ? above : costs[column - 1]);
            const size_t change =
                diagonal + (ascii_lower(first[row]) != ascii_lower(second[column - 1]));
            costs[column] = change < gap ? change : gap;
            diagonal = above;
        }
    }
    return costs[columns];
}

void vg3_consider_name(struct nearest *nearest, const char *known)
{
    const size_t distance = edit_distance(nearest->wanted, known);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = known;
        nearest->distance = distance;
    }
}
