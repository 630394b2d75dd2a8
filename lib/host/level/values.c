#include "host/level/values.h"
#include "host/base/ascii.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LARGEST_NUMBER = 1e15; /* its thousandths fit in 64 bits */

/* A number is `digits` times ten to the power of `exponent`. */
struct decimal {
    double digits, exponent;
};

/* Appends digits, and returns how many there were. Those that a double cannot hold only count. */
static int scan_digits(const char **text, struct decimal *number)
{
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++) {
        if (number->digits < 1e30) {
            number->digits = number->digits * 10 + (**text - '0');
        } else {
            number->exponent++;
        }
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
static bool scan_any_number(const char **text, double *number)
{
    const char *next = *text;
    const int sign = scan_sign(&next);
    struct decimal value = {0};
    const int whole = scan_digits(&next, &value);
    int decimals = 0;
    if (*next == '.') {
        next++;
        decimals = scan_digits(&next, &value);
    }
    if (whole + decimals == 0) {
        return false;
    }
    double exponent = value.exponent - decimals;
    if (*next == 'e' || *next == 'E') {
        next++;
        const int exponent_sign = scan_sign(&next);
        struct decimal written = {0};
        if (scan_digits(&next, &written) == 0) {
            return false;
        }
        exponent += exponent_sign * written.digits;
    }
    const double scale = value.digits == 0 ? 1 : pow(10, fabs(exponent));
    *number = sign * (exponent < 0 ? value.digits / scale : value.digits * scale);
    *text = next;
    return true;
}

bool vg3_scan_number(const char **text, double *number)
{
    return scan_any_number(text, number) && fabs(*number) <= LARGEST_NUMBER;
}

bool vg3_is_too_large(const char *text)
{
    double number;
    return scan_any_number(&text, &number) && *text == '\0' && fabs(number) > LARGEST_NUMBER;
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
    const struct vg3_property *found = NULL;
    for (; list && list->name; list++) {
        if (equal_any_case(list->name, name)) {
            if (strcmp(list->name, name) == 0) {
                return list;
            }
            found = found ? found : list;
        }
    }
    return found;
}

bool vg3_yields_to_exact(struct properties list, const struct property *property,
                         const struct vg3_property *declared)
{
    if (!declared || strcmp(declared->name, property->value.name) == 0) {
        return false;
    }
    for (size_t index = 0; index < list.count; index++) {
        if (strcmp(declared->name, list.items[index].value.name) == 0) {
            return true;
        }
    }
    return false;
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

const char *vg3_describe_kind(enum vg3_property_kind kind)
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
    if (property->too_large && (!declared || declared->kind != VGAG3_PROPERTY_TEXT)) {
        return vg3_level_error(ERANGE, property->location,
                               "'%.64s' is %.80s, which is beyond the limit of 10^15 for a number",
                               given->name, given->text);
    }
    if (!declared) {
        return 0;
    }
    if (!convert(result, declared->kind)) {
        return vg3_level_error(EINVAL, property->location, "'%s' must be %s, not %s'%.80s'",
                               declared->name, vg3_describe_kind(declared->kind),
                               given->kind == VGAG3_PROPERTY_OBJECT ? "the reference " : "",
                               given->text);
    }
    result->kind = declared->kind;
    return 0;
}

/* Counts the letters to add, drop, change or swap with their neighbour, ignoring letter case. Only
 * the starts of long names are compared. */
static size_t edit_distance(const char *first, const char *second)
{
    enum { LONGEST = VGAG3_OID_SIZE - 1 };
    const size_t rows = MIN(strlen(first), (size_t)LONGEST);
    const size_t columns = MIN(strlen(second), (size_t)LONGEST);
    unsigned char costs[LONGEST + 1][LONGEST + 1]; /* between the starts of those lengths */
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            int cost = (int)(row + column);
            if (row > 0 && column > 0) {
                const char a = ascii_lower(first[row - 1]);
                const char b = ascii_lower(second[column - 1]);
                const int gap = 1 + MIN(costs[row - 1][column], costs[row][column - 1]);
                cost = MIN(gap, costs[row - 1][column - 1] + (a != b));
                if (row > 1 && column > 1 && a == ascii_lower(second[column - 2]) &&
                    b == ascii_lower(first[row - 2])) {
                    cost = MIN(cost, costs[row - 2][column - 2] + 1);
                }
            }
            costs[row][column] = (unsigned char)cost;
        }
    }
    return costs[rows][columns];
}

void vg3_consider_name(struct nearest *nearest, const char *known)
{
    const size_t distance = edit_distance(nearest->wanted, known);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = known;
        nearest->distance = distance;
    }
}

const char *vg3_near_miss(const struct nearest *nearest)
{
    return 3 * nearest->distance <= strlen(nearest->wanted) ? nearest->name : NULL;
}
