/* Which type a tile or an object of a Tiled map has: by its class, or by a rule such as
 * "wall=layer:Collision". doc/tiled.md describes rules. */
#ifndef VG3_HOST_RULES_H
#define VG3_HOST_RULES_H

#include "host/level/name_list.h"
#include "host/level/reader.h"

enum { MAX_RULES = 64 }; /* a set of rules is a uint64_t, whose lowest bit is the first */

enum rule_kind {
    BY_LAYER,
    BY_PROPERTY,
    BY_CLASS,
    BY_TILE,
    BY_NAME,
    BY_SHAPES,
    AT_OBJECT,
    ANYWHERE
};

struct rule {
    const char *text; /* as it was written */
    const char *type_name;
    const struct vg3_ofunc_objfunc *type; /* NULL if the reader has no world */
    enum rule_kind kind;
    const char *name;
    const char *value; /* of a property, or NULL */
    const char *ids;   /* of tiles, as in "0-3,7"; `name` is then their tileset's, or "" for any */
    bool is_optional;
    struct vg3_rect object; /* the first that AT_OBJECT has matched */
};

struct rules {
    struct rule items[MAX_RULES];
    size_t count;
    uint64_t matched;
    struct name_list seen[BY_NAME + 1]; /* what the map has, by the kind of rule */
};

/* An object, a tile or one of a tile's collision shapes. */
struct subject {
    const char *class;
    const char *name;        /* NULL unless it is an object */
    const struct tile *tile; /* that it is or shows, or NULL */
    struct properties properties;
    bool has_shapes;
    uint64_t rules; /* that it has from its layer or its tile */
    struct location location;
};

struct choice {
    const char *type;        /* "" for none */
    const struct rule *rule; /* that chose it, or NULL */
    uint64_t rules;          /* all that match */
};

/* Sets `reader->rules`, unless `text` is NULL or has none. */
void vg3_rules_parse(struct reader *reader, const char *text);

void vg3_rules_free(struct rules *rules);

/* Notes a name for the message about a rule that matches no tile. */
void vg3_rules_note_tileset(struct reader *reader, const char *name);

/* Returns the rules that name a layer or a group. */
uint64_t vg3_rules_of_layer(struct reader *reader, const char *name);

/* Returns a subject's type, and changes nothing. */
struct choice vg3_rules_choose(const struct reader *reader, const struct subject *subject);

/* The same for a subject that the map uses. It notes the rules that match, and an unknown class. */
struct choice vg3_rules_apply(struct reader *reader, const struct subject *subject);

/* Marks a blueprint if `choice` came from a rule. One for cells must have its properties. */
void vg3_rules_mark(struct blueprint *blueprint, struct choice choice);

/* Notes where an object is, for the rules that start something there. */
void vg3_rules_note_place(struct reader *reader, const struct subject *object,
                          struct vg3_rect rect);

/* At the end of a map: refuses the rules that have matched nothing, and places what rules start. */
void vg3_rules_finish(struct reader *reader);

#endif
