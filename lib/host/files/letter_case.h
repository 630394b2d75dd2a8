/* Explaining a file that Windows would find and other systems do not. */
#ifndef VG3_HOST_LETTER_CASE_H
#define VG3_HOST_LETTER_CASE_H

#include "host/base/last_error.h"

#include <stdbool.h>

/* For a missing file. If there is one whose path differs only in the case of ASCII letters, this
 * writes a sentence that names it, and returns true. */
bool vg3_explain_letter_case(char text[MESSAGE_SIZE], const char *path);

#endif
