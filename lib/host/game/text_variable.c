#include "host/game/text_variable.h"

#include <stdio.h>
#include <string.h>

enum { BYTES_PER_VARIABLE = 7 };

int vg3_text_variable_set(struct vg3_ofunc *world, const char *prefix, const char *text)
{
    const size_t length = strlen(text);
    for (size_t start = 0; start < LEVEL_NAME_SIZE; start += BYTES_PER_VARIABLE) {
        int64_t bytes = 0;
        for (size_t i = 0; i < BYTES_PER_VARIABLE && start + i < length; i++) {
            bytes |= (int64_t)(unsigned char)text[start + i] << (8 * i);
        }
        char variable[VGAG3_OID_SIZE];
        snprintf(variable, sizeof variable, "%s.%zu", prefix, start);
        if (VG3_var(world, variable) != bytes && VG3_var_set(world, variable, bytes) < 0) {
            return -1;
        }
    }
    return 0;
}

void vg3_text_variable_get(const struct vg3_ofunc *world, const char *prefix,
                           char text[LEVEL_NAME_SIZE])
{
    uint64_t bytes = 0;
    size_t length = 0;
    for (; length < VGAG3_MAX_LEVEL_NAME; length++, bytes >>= 8) {
        if (length % BYTES_PER_VARIABLE == 0) {
            char variable[VGAG3_OID_SIZE];
            snprintf(variable, sizeof variable, "%s.%zu", prefix, length);
            bytes = (uint64_t)VG3_var(world, variable);
        }
        text[length] = (char)(bytes & 0xff);
        if (!text[length]) {
            break;
        }
    }
    text[length] = '\0';
}
