#include "host/level/rules.h"

#include "host/base/ascii.h"
#include "host/level/free_place.h"
#include "host/level/level_types.h"
#include "host/level/tile_map.h"
#include "host/level/values.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_LISTED = 24 };

static const struct {
    const char *word;
    const char *listed; /* what the message lists if nothing matches; NULL if no name follows */
} KINDS[] = {[BY_LAYER] = {"layer", "layers"},       [BY_PROPERTY] = {"property", "properties"},
             [BY_CLASS] = {"class", "classes"},      [BY_NAME] = {"name", "objects' names"},
             [BY_TILE] = {"tile", "tilesets"},       [BY_SHAPES] = {"shapes", NULL},
             [AT_OBJECT] = {"at", "objects' names"}, [ANYWHERE] = {"anywhere", NULL}};

static char *trim(char *text)
{
    text += strspn(text, " \t\r");
    for (size_t length = strlen(text); length > 0 && strchr(" \t\r", text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

/* Ends `text` before the first `separator`, and returns what follows that, or NULL. */
static char *split(char *text, char separator)
{
    char *rest = text ? strchr(text, separator) : NULL;
    if (rest) {
        *rest++ = '\0';
    }
    return rest;
}

static bool scan_id(const char **text, unsigned long *id)
{
    const char *start = *text + strspn(*text, " ");
    char *end;
    *id = strtoul(start, &end, 10);
    *text = end + strspn(end, " ");
    return *start >= '0' && *start <= '9';
}

/* Returns 1 if a list such as "0-3,7" has the id, 0 if not, and -1 if it is no such list. */
static int find_id(const char *list, unsigned long id)
{
    bool is_found = false;
    do {
        unsigned long first, last;
        if (!scan_id(&list, &first)) {
            return -1;
        }
        last = first;
        if (*list == '-') {
            list++;
            if (!scan_id(&list, &last) || last < first) {
                return -1;
            }
        }
        is_found |= id >= first && id <= last;
    } while (*list++ == ',');
    return list[-1] == '\0' ? is_found : -1;
}

/* [TILESET:]IDS */
static bool parse_tiles(struct rule *rule, char *text)
{
    char *ids = split(text, ':');
    rule->name = ids ? trim(text) : "";
    rule->ids = ids ? ids : text;
    return find_id(rule->ids, 0) >= 0;
}

/* TYPE[?]=KIND[:NAME[=VALUE]]. Returns false for anything else. */
static bool parse_parts(struct rule *rule, char *type)
{
    char *word = split(type, '=');
    char *name = split(word, ':');
    char *after_mark = split(type, '?');
    size_t kind = 0;
    while (word && kind < VGAG3_COUNT(KINDS) && !equal_any_case(trim(word), KINDS[kind].word)) {
        kind++;
    }
    if (!word || kind == VGAG3_COUNT(KINDS) || (after_mark && *trim(after_mark))) {
        return false;
    }
    char *value = kind == BY_PROPERTY ? split(name, '=') : NULL;
    rule->type_name = trim(type);
    rule->kind = (enum rule_kind)kind;
    rule->name = name ? trim(name) : "";
    rule->value = value ? trim(value) : NULL;
    rule->is_optional = after_mark;
    return *rule->type_name && strlen(rule->type_name) < VGAG3_OID_SIZE &&
           (KINDS[kind].listed ? *rule->name != '\0' : !name) &&
           (kind != BY_TILE || (name && parse_tiles(rule, name)));
}

static char *scratch_copy(struct reader *reader, const char *text, size_t length)
{
    return memcpy(SCRATCH(reader, char, length + 1), text, length);
}

static void add_rule(struct reader *reader, const char *text)
{
    if (!reader->rules) {
        reader->rules = SCRATCH(reader, struct rules, 1);
    }
    if (reader->rules->count == MAX_RULES) {
        REFUSE(reader, "there are more than %d rules", MAX_RULES);
    }
    struct rule rule = {.text = text};
    if (!parse_parts(&rule, scratch_copy(reader, text, strlen(text)))) {
        MISTAKE(reader,
                "the rule '%.200s' must be TYPE= and one of layer:NAME, property:NAME, "
                "property:NAME=VALUE, class:NAME, name:NAME, tile:0-3,7, tile:TILESET:0-3,7, "
                "shapes, at:NAME, anywhere",
                text);
        return;
    }
    if (reader->world && !(rule.type = vg3_type_named(reader->world, rule.type_name))) {
        char user[256];
        (void)snprintf(user, sizeof user, " in the rule '%.200s'", text);
        vg3_refuse_type(reader->world, rule.type_name, reader->at, user);
        vg3_read_go_on(reader);
        return;
    }
    reader->rules->items[reader->rules->count++] = rule;
}

void vg3_rules_parse(struct reader *reader, const char *text)
{
    while (text && *text) {
        const size_t length = strcspn(text, ";\n");
        const char *one = trim(scratch_copy(reader, text, length));
        if (*one) {
            add_rule(reader, one);
        }
        text += length + (text[length] != '\0');
    }
}

void vg3_rules_free(struct rules *rules)
{
    for (size_t kind = 0; rules && kind < VGAG3_COUNT(rules->seen); kind++) {
        vg3_name_list_free(&rules->seen[kind]);
    }
}

static void note_seen(struct reader *reader, enum rule_kind kind, const char *name)
{
    if (name && *name && !vg3_name_list_add(&reader->rules->seen[kind], name, "")) {
        vg3_read_no_memory(reader);
    }
}

void vg3_rules_note_tileset(struct reader *reader, const char *name)
{
    if (reader->rules) {
        note_seen(reader, BY_TILE, name);
    }
}

uint64_t vg3_rules_of_layer(struct reader *reader, const char *name)
{
    struct rules *rules = reader->rules;
    if (!rules) {
        return 0;
    }
    uint64_t found = 0;
    for (size_t index = 0; index < rules->count; index++) {
        const struct rule *rule = &rules->items[index];
        found |= (uint64_t)(rule->kind == BY_LAYER && equal_any_case(rule->name, name)) << index;
    }
    note_seen(reader, BY_LAYER, name);
    rules->matched |= found;
    return found;
}

/* Older maps have text where newer ones have a bool or a number. */
static bool has_value(const char *text, const char *wanted)
{
    struct vg3_property value = {.text = text};
    vg3_classify(&value);
    if (!wanted) {
        return value.kind == VGAG3_PROPERTY_TEXT || value.number != 0;
    }
    double numbers[2];
    return equal_any_case(text, wanted) ||
           (vg3_parse_number(text, &numbers[0]) && vg3_parse_number(wanted, &numbers[1]) &&
            numbers[0] == numbers[1]);
}

static bool matches(const struct rule *rule, const struct subject *subject)
{
    for (size_t at = 0; rule->kind == BY_PROPERTY && at < subject->properties.count; at++) {
        const struct vg3_property *property = &subject->properties.items[at].value;
        if (equal_any_case(property->name, rule->name) && has_value(property->text, rule->value)) {
            return true;
        }
    }
    if (rule->kind == BY_TILE && subject->tile) {
        const struct tileset *tileset = subject->tile->tileset;
        return (!*rule->name || equal_any_case(tileset->name, rule->name)) &&
               find_id(rule->ids, (unsigned long)(subject->tile - tileset->tiles)) > 0;
    }
    return (rule->kind == BY_CLASS && equal_any_case(subject->class, rule->name)) ||
           (rule->kind == BY_NAME && subject->name && equal_any_case(subject->name, rule->name)) ||
           (rule->kind == BY_SHAPES && subject->has_shapes);
}

struct choice vg3_rules_choose(const struct reader *reader, const struct subject *subject)
{
    const bool is_known = *subject->class && strlen(subject->class) < VGAG3_OID_SIZE &&
                          (!reader->world || vg3_has_type_like(reader->world, subject->class));
    struct choice choice = {.type = is_known ? subject->class : "", .rules = subject->rules};
    for (size_t index = 0; reader->rules && index < reader->rules->count; index++) {
        const struct rule *rule = &reader->rules->items[index];
        choice.rules |= (uint64_t)matches(rule, subject) << index;
        if (!choice.rule && choice.rules >> index & 1 &&
            (!is_known || rule->kind == BY_CLASS || rule->kind == BY_NAME)) {
            choice.rule = rule;
            choice.type = rule->type_name;
        }
    }
    return choice;
}

static void note_unknown_class(struct reader *reader, const struct subject *subject)
{
    void **noted = vg3_read_lookup(reader, &reader->classes, subject->class);
    if (!*noted) {
        struct unknown_class *class = *noted = KEEP(reader, struct unknown_class, 1);
        *class = (struct unknown_class){vg3_read_keep_text(reader, subject->class),
                                        subject->location, NULL};
        *reader->class_tail = class;
        reader->class_tail = &class->next;
    }
}

struct choice vg3_rules_apply(struct reader *reader, const struct subject *subject)
{
    const struct choice choice = vg3_rules_choose(reader, subject);
    if (*subject->class && !*choice.type) {
        note_unknown_class(reader, subject);
    }
    if (!reader->rules) {
        return choice;
    }
    reader->rules->matched |= choice.rules;
    note_seen(reader, BY_CLASS, subject->class);
    note_seen(reader, BY_NAME, subject->name);
    for (size_t at = 0; at < subject->properties.count; at++) {
        const struct vg3_property *property = &subject->properties.items[at].value;
        char text[128];
        (void)snprintf(text, sizeof text, "%.40s=%.20s", property->name, property->text);
        note_seen(reader, BY_PROPERTY, text);
    }
    return choice;
}

void vg3_rules_mark(struct blueprint *blueprint, struct choice choice)
{
    if (!choice.rule) {
        return;
    }
    const struct vg3_ofunc_objfunc *type = choice.rule->type;
    blueprint->is_by_rule = true;
    blueprint->is_cell_by_rule = !type || vg3_can_be_cell(type);
    for (size_t at = 0; type && at < blueprint->properties.count; at++) {
        if (vg3_find_declared(type->properties, blueprint->properties.items[at].value.name)) {
            blueprint->is_cell_by_rule = false; /* a cell would lose it */
        }
    }
}

void vg3_rules_note_place(struct reader *reader, const struct subject *object, struct vg3_rect rect)
{
    struct rules *rules = reader->rules;
    for (size_t index = 0; rules && index < rules->count; index++) {
        struct rule *rule = &rules->items[index];
        if (rule->kind == AT_OBJECT && !(rules->matched >> index & 1) &&
            (equal_any_case(object->name, rule->name) ||
             equal_any_case(object->class, rule->name))) {
            rules->matched |= UINT64_C(1) << index;
            rule->object = rect;
        }
    }
}

static const char *list_seen(struct reader *reader, enum rule_kind kind)
{
    const char *text = vg3_name_list_text(&reader->rules->seen[kind], MAX_LISTED);
    if (!text) {
        vg3_read_no_memory(reader);
    }
    return text;
}

static void refuse_unmatched(struct reader *reader, const struct rule *rule)
{
    if (rule->kind == BY_SHAPES) {
        MISTAKE(reader,
                "the rule '%.100s' matches nothing: no tile in the map has collision shapes; its "
                "layers are: %.450s; its properties are: %.450s",
                rule->text, list_seen(reader, BY_LAYER), list_seen(reader, BY_PROPERTY));
    } else if (rule->kind == AT_OBJECT) {
        MISTAKE(reader,
                "the rule '%.100s' matches nothing; the map's objects' names are: %.500s; its "
                "classes are: %.450s",
                rule->text, list_seen(reader, BY_NAME), list_seen(reader, BY_CLASS));
    } else {
        MISTAKE(reader, "the rule '%.100s' matches nothing; the map's %s are: %s", rule->text,
                KINDS[rule->kind].listed, list_seen(reader, rule->kind));
    }
}

static void start(struct reader *reader, const struct rule *rule)
{
    struct vg3_level *level = reader->level;
    const int side = MAX(MIN(level->cell.x, level->cell.y) * 3 / 4, 1);
    struct vg3_rect rect = {.w = rule->type && rule->type->width > 0 ? rule->type->width : side,
                            .h = rule->type && rule->type->height > 0 ? rule->type->height : side};
    if (!vg3_find_free_place(reader, &rect, rule->kind == AT_OBJECT ? &rule->object : NULL)) {
        MISTAKE(reader, "the rule '%.100s' finds no free place of %d by %d pixels", rule->text,
                rect.w, rect.h);
        return;
    }
    struct blueprint *blueprint = vg3_read_blueprint(reader, rule->type_name);
    blueprint->key = vg3_read_unique_key(reader, vg3_key_add_text(4, rule->type_name));
    blueprint->is_by_rule = true;
    vg3_read_place(reader, blueprint, rect);
    level->map->layers_behind = level->map->layer_count; /* no layer may hide it */
}

void vg3_rules_finish(struct reader *reader)
{
    const struct rules *rules = reader->rules;
    reader->at = (struct location){reader->level->files.items[0], 0};
    /* What a rule is for may be in the part that could not be read. */
    for (size_t index = 0; rules && !reader->has_skipped && index < rules->count; index++) {
        const struct rule *rule = &rules->items[index];
        const bool has_matched = rules->matched >> index & 1;
        if (rule->kind == ANYWHERE || (rule->kind == AT_OBJECT && has_matched)) {
            start(reader, rule);
        } else if (!has_matched && !rule->is_optional) {
            refuse_unmatched(reader, rule);
        }
    }
}
