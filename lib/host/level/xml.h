/* An XML file as a tree of nodes. */
#ifndef VG3_HOST_XML_H
#define VG3_HOST_XML_H

#include "host/level/node.h"

/* Returns the root, which must be a `<name>`. `reader->at` is the start of the file. Unless
 * `is_utf8` is set, the file may declare another encoding. */
const struct node *vg3_xml_parse(struct reader *reader, struct content content, bool is_utf8,
                                 const char *name);

#endif
