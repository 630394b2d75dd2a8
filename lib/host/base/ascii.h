/* Comparing names in any letter case. Not tolower or strcasecmp: a result must not depend on the
 * locale. */
#ifndef VG3_HOST_ASCII_H
#define VG3_HOST_ASCII_H

#include <stdbool.h>
#include <stddef.h>

static inline char ascii_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Returns what follows `prefix` in `text`, or NULL if `text` does not start with it. */
static inline const char *skip_any_case(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (*text != *prefix && ascii_lower(*text) != ascii_lower(*prefix)) {
            return NULL;
        }
    }
    return text;
}

static inline bool equal_any_case(const char *first, const char *second)
{
    const char *rest = skip_any_case(first, second);
    return rest && *rest == '\0';
}

#endif
