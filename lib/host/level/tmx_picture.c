#include "host/level/tmx_picture.h"

#include "host/level/tmx_data.h"
#include "host/level/tmx_file.h"
#include "host/platform/system_paths.h"

#include <stdio.h>
#include <string.h>

struct request {
    struct tmx *tmx;
    const char *path;
    const struct node *data; /* if it is embedded */
    uint32_t transparent;    /* 0 for none */
    struct map_picture *picture;
};

static void count_pixels(struct tmx *tmx, const char *path, uint64_t width, uint64_t height)
{
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
        REFUSE(tmx->reader, "the picture %s is more than %d pixels wide or high", path,
               MAX_PICTURE_SIDE);
    }
    if (tmx->pixels + width * height > MAX_PIXELS) {
        REFUSE(tmx->reader, "with %s, the pictures have more than %d pixels", path, MAX_PIXELS);
    }
    tmx->pixels += (size_t)(width * height);
}

static uint32_t big_endian(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void decode(void *context)
{
    struct request *request = context;
    struct tmx *tmx = request->tmx;
    const char *path = request->path;
    const struct content content = request->data ? vg3_tmx_base64(tmx->reader, request->data)
                                                 : vg3_read_content(tmx->reader, path, "picture");
    /* A few bytes of PNG can unpack to gigabytes, so the size in its header is checked first. */
    const bool is_png = content.size >= 24 && memcmp(content.bytes + 12, "IHDR", 4) == 0;
    if (is_png) {
        count_pixels(tmx, path, big_endian(content.bytes + 16), big_endian(content.bytes + 20));
    }
    struct image *image = &request->picture->image;
    const char *cause;
    const int error = vg3_image_decode(image, path, content.bytes, content.size, false, &cause);
    if (error == ENOMEM) {
        vg3_read_no_memory(tmx->reader);
    }
    if (error) {
        REFUSE(tmx->reader, "cannot read the picture %s: %s", path, cause);
    }
    if (!is_png) {
        count_pixels(tmx, path, (uint64_t)image->width, (uint64_t)image->height);
    }
    if (image->width < 1 || image->height < 1) {
        REFUSE(tmx->reader, "the picture %s has no pixels", path);
    }
}

static struct picture_file add_picture(struct request request)
{
    struct reader *reader = request.tmx->reader;
    struct tile_map *map = request.tmx->map;
    /* The map owns the pixels from the start, so that they are freed however the reading ends. */
    struct map_picture *picture = request.picture = KEEP(reader, struct map_picture, 1);
    *picture = (struct map_picture){.location = reader->at,
                                    .index = map->picture_count,
                                    .next = map->pictures,
                                    .key = vg3_key_add_text(0, vg3_path_file_name(request.path))};
    map->pictures = picture;
    const struct saved_error *error = vg3_tmx_try(reader, decode, &request);
    if (error) {
        vg3_image_free(&picture->image);
        map->pictures = picture->next;
        return (struct picture_file){.error = error};
    }
    map->picture_count++;
    uint32_t *pixels = picture->image.pixels;
    const size_t count = (size_t)picture->image.width * (size_t)picture->image.height;
    for (size_t index = 0; request.transparent && index < count; index++) {
        pixels[index] = pixels[index] == request.transparent ? 0 : pixels[index];
    }
    return (struct picture_file){.picture = picture};
}

struct picture_file vg3_tmx_picture(struct tmx *tmx, const struct node *image)
{
    struct reader *reader = tmx->reader;
    struct request request = {.tmx = tmx, .transparent = vg3_node_color(reader, image, "trans", 0)};
    const char *source = vg3_node_text(image, "source", "");
    if (!*source) {
        request.path = "in this file";
        request.data = vg3_node_child(image, "data");
        return request.data ? add_picture(request) : (struct picture_file){0};
    }
    request.path = vg3_tmx_path(reader, image, source);
    const size_t size = strlen(request.path) + 9;
    char *key = SCRATCH(reader, char, size);
    (void)snprintf(key, size, "%08x%s", request.transparent, request.path);
    void **known = vg3_read_lookup(reader, &reader->pictures, key);
    if (!*known) {
        struct picture_file *file = SCRATCH(reader, struct picture_file, 1);
        *file = add_picture(request);
        *known = file;
    }
    return *(const struct picture_file *)*known;
}
