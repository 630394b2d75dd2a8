#include "host/level/xml.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum failure { NO_FAILURE, OUT_OF_MEMORY, TOO_LARGE, TOO_DEEP, HAS_ENTITY };

/* The handlers must return to expat, so they cannot use REFUSE. They note the failure and stop it.
 * Expat may still call some of them after that. */
struct builder {
    XML_Parser parser;
    struct arena *arena;
    struct location start;
    struct node document;
    struct node *open;  /* the innermost element that has not ended */
    struct node **tail; /* where the next element goes */
    int depth;
    int skipped; /* open elements that have no node */
    bool wants_text;
    ARRAY(char) text;
    enum failure failure;
};

static void stop(struct builder *builder, enum failure failure)
{
    if (!builder->failure) {
        builder->failure = failure;
        XML_StopParser(builder->parser, XML_FALSE);
    }
}

static void *checked(struct builder *builder, void *memory)
{
    if (!memory || builder->arena->total > MAX_MEMORY) {
        stop(builder, memory ? TOO_LARGE : OUT_OF_MEMORY);
    }
    return memory;
}

static const char *copy(struct builder *builder, const char *text, size_t length)
{
    return checked(builder, vg3_arena_copy(builder->arena, text, length));
}

static struct location position(const struct builder *builder)
{
    return (struct location){builder->start.file,
                             builder->start.line - 1 +
                                 (int)XML_GetCurrentLineNumber(builder->parser)};
}

/* Expat hands text over in pieces of any size. */
static void XMLCALL add_text(void *data, const XML_Char *text, int length)
{
    struct builder *builder = data;
    if (!builder->wants_text || builder->failure || length == 0) {
        return;
    }
    if (!ARRAY_RESERVE(builder->text, builder->text.count + (size_t)length)) {
        stop(builder, OUT_OF_MEMORY);
        return;
    }
    memcpy(builder->text.items + builder->text.count, text, (size_t)length);
    builder->text.count += (size_t)length;
}

static bool holds_cells(const char *name)
{
    return strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0;
}

static void add_node(struct builder *builder, const char *name, const char **attributes)
{
    size_t count = 0;
    while (attributes[count]) {
        count++;
    }
    struct node *node = checked(builder, vg3_arena_allocate(builder->arena, sizeof *node));
    const char **copies =
        checked(builder, vg3_arena_allocate(builder->arena, (count + 1) * sizeof *copies));
    if (!node || !copies) {
        return;
    }
    for (size_t index = 0; index < count; index++) {
        copies[index] = copy(builder, attributes[index], strlen(attributes[index]));
    }
    *node = (struct node){.name = copy(builder, name, strlen(name)),
                          .attributes = copies,
                          .text = "",
                          .file = builder->start.file,
                          .location = position(builder),
                          .parent = builder->open};
    *builder->tail = builder->open = node;
    builder->tail = &node->children;
    builder->wants_text = holds_cells(name) || strcmp(name, "property") == 0 ||
                          strcmp(name, "item") == 0 || strcmp(name, "text") == 0;
    builder->text.count = 0;
}

static void XMLCALL start_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
    struct builder *builder = data;
    if (++builder->depth > MAX_NODE_DEPTH) {
        stop(builder, TOO_DEEP);
    }
    if (builder->failure) {
        return;
    }
    if (builder->skipped || (strcmp(name, "tile") == 0 && holds_cells(builder->open->name))) {
        const char *gid = vg3_node_text(&(struct node){.attributes = attributes}, "gid", "0");
        add_text(builder, gid, (int)strlen(gid));
        add_text(builder, ",", 1);
        builder->skipped++;
    } else {
        add_node(builder, name, attributes);
    }
}

static void XMLCALL end_element(void *data, const XML_Char *name)
{
    (void)name;
    struct builder *builder = data;
    builder->depth--;
    if (builder->failure) {
        return;
    }
    if (builder->skipped) {
        builder->skipped--;
        return;
    }
    struct node *node = builder->open;
    if (builder->wants_text) {
        node->text = copy(builder, builder->text.items, builder->text.count);
        node->text_size = builder->text.count;
    }
    builder->wants_text = false;
    builder->tail = &node->next;
    builder->open = node->parent;
}

/* Tiled writes no entities and no attribute defaults, and both can blow a small file up. */
static void XMLCALL start_doctype(void *data, const XML_Char *name, const XML_Char *system_id,
                                  const XML_Char *public_id, int has_internal_subset)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_internal_subset) {
        stop(data, HAS_ENTITY);
    }
}

/* Expat copies what it is given, so it gets a part at a time. The parts grow, as it scans an
 * unfinished token again with each. */
static enum XML_Error feed(XML_Parser parser, struct content content)
{
    size_t done = 0;
    do {
        const size_t part = (1 << 16) + done / 4;
        const bool is_last = content.size - done <= part;
        const size_t size = is_last ? content.size - done : part;
        if (XML_Parse(parser, content.bytes + done, (int)size, is_last) != XML_STATUS_OK) {
            return XML_GetErrorCode(parser);
        }
        done += size;
    } while (done < content.size);
    return XML_ERROR_NONE;
}

static void refuse_failure(struct reader *reader, enum failure failure, enum XML_Error error)
{
    if (failure == OUT_OF_MEMORY || error == XML_ERROR_NO_MEMORY) {
        vg3_read_no_memory(reader);
    }
    if (failure == TOO_LARGE) {
        reader->must_stop = true;
        REFUSE(reader, "the level needs more than %d MiB of memory; split it", MAX_MEMORY >> 20);
    }
    if (failure == TOO_DEEP) {
        REFUSE(reader, "elements are nested more than %d deep", MAX_NODE_DEPTH);
    }
    if (failure == HAS_ENTITY) {
        REFUSE(reader, "a DOCTYPE with declarations of its own is not supported; remove it");
    }
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN) {
        REFUSE(reader, "the file ends too early; is it still being saved?");
    }
    if (error != XML_ERROR_NONE) {
        REFUSE(reader, "this is no valid XML in UTF-8: %s", XML_ErrorString(error));
    }
}

const struct node *vg3_xml_parse(struct reader *reader, struct content content, bool is_utf8,
                                 const char *name)
{
    for (; *content.bytes && strchr(" \t\r\n", *content.bytes); content.bytes++, content.size--) {
        reader->at.line += *content.bytes == '\n';
    }

    struct builder builder = {.parser = XML_ParserCreate(is_utf8 ? "UTF-8" : NULL),
                              .arena = &reader->scratch,
                              .start = reader->at,
                              .document.name = ""};
    if (!builder.parser) {
        vg3_read_no_memory(reader);
    }
    builder.open = &builder.document;
    builder.tail = &builder.document.children;
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    const enum XML_Error error = feed(builder.parser, content);
    reader->at = position(&builder);
    XML_ParserFree(builder.parser);
    free(builder.text.items);
    refuse_failure(reader, builder.failure, error);

    struct node *root = builder.document.children;
    if (!root || strcmp(root->name, name) != 0) {
        reader->at = root ? root->location : reader->at;
        REFUSE(reader, "expected a Tiled %s, but the file holds a <%.40s>", name,
               root ? root->name : "");
    }
    root->parent = NULL;
    reader->at = root->location;
    return root;
}
