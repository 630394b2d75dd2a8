/* A level's name in a world's shared variables, which hold only numbers. */
#ifndef VG3_HOST_TEXT_VARIABLE_H
#define VG3_HOST_TEXT_VARIABLE_H

#include <vg3obj-host.h>

enum { LEVEL_NAME_SIZE = VGAG3_MAX_LEVEL_NAME + 1 };

/* Each variable "PREFIX.OFFSET" holds seven bytes of the text. Saves depend on that. */
int vg3_text_variable_set(struct vg3_ofunc *world, const char *prefix, const char *text);
void vg3_text_variable_get(const struct vg3_ofunc *world, const char *prefix,
                           char text[LEVEL_NAME_SIZE]);

#endif
