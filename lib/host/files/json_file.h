/* Reading a JSON file into Jansson's values. */
#ifndef VG3_HOST_JSON_FILE_H
#define VG3_HOST_JSON_FILE_H

#include <jansson.h>

/* Jansson takes up to about 1 GiB for so many. An array or an object counts twice. */
enum { MAX_JSON_VALUES = 1 << 23 };

/* Returns the file's object or array, which the caller frees with json_decref. Or it sets the last
 * error to "FILE:LINE: cause" and returns NULL. The file is UTF-8, with or without a BOM. */
json_t *vg3_json_read(const char *path);

/* The same for a file that has been read already. */
json_t *vg3_json_parse(const char *path, const char *text, size_t size);

#endif
