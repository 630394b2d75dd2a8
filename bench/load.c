/* Loading a Tiled map of 1,000 by 1,000 cells, against only parsing and unpacking it, plus the
 * spawns. It writes its files to the current folder. */
#include "measure.h"
#include "table.h"

#include <SDL.h>
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host/level.h>
#include <zlib.h>
#include <zstd.h>

enum { SIDE = 1000, CELLS = SIDE * SIDE, BYTES = 4 * CELLS, TILE = 16, WALL = 1, ROUNDS = 15 };
enum encoding { XML, CSV, BASE64, ZLIB, ZSTD, ENCODINGS };

static const char MAP_FILE[] = "load.tmx", PICTURE_FILE[] = "load.bmp";
static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct job {
    enum encoding encoding;
    const uint32_t *cells;
    int walls;
    struct vg3_ofunc *world;
    struct vg3_level *level;
    /* What the bare parser has gathered. */
    char *text;
    size_t text_size, cell_count;
    uint32_t *unpacked;
};

/* Runs of scenery of 64 kinds and of empty cells, and one cell in `wall_period` a wall. */
static int fill_cells(uint32_t *cells, int wall_period)
{
    uint64_t seed = 8;
    uint32_t gid = 0;
    int walls = 0;
    for (int index = 0; index < CELLS; index++) {
        if (random_in(&seed, 0, 3) == 0) {
            gid = random_in(&seed, 0, 1) ? (uint32_t)random_in(&seed, WALL + 1, 64) : 0;
        }
        const bool is_wall = wall_period && random_in(&seed, 1, wall_period) == 1;
        cells[index] = SDL_SwapLE32(is_wall ? WALL : gid);
        walls += is_wall;
    }
    return walls;
}

static void write_base64(FILE *file, const unsigned char *bytes, size_t size)
{
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        (void)fputc(DIGITS[pair >> (10 - bit % 8) & 63], file);
    }
    (void)fputs(size % 3 == 1 ? "==" : size % 3 == 2 ? "=" : "", file);
}

static void write_cells(FILE *file, const struct job *job)
{
    unsigned char *packed = allocate(BYTES, 1);
    uLongf size = BYTES;
    if (job->encoding == ZLIB) {
        must(compress(packed, &size, (const Bytef *)job->cells, BYTES) == Z_OK);
    } else if (job->encoding == ZSTD) {
        size = ZSTD_compress(packed, BYTES, job->cells, BYTES, ZSTD_CLEVEL_DEFAULT);
    }
    if (job->encoding >= BASE64) {
        write_base64(file, job->encoding == BASE64 ? (const void *)job->cells : packed, size);
    }
    for (int index = 0; job->encoding < BASE64 && index < CELLS; index++) {
        const unsigned int gid = SDL_SwapLE32(job->cells[index]);
        if (job->encoding == XML) {
            (void)fprintf(file, "   <tile gid=\"%u\"/>\n", gid);
        } else {
            (void)fprintf(file, "%s%s%u", index ? "," : "", index % SIDE ? "" : "\n", gid);
        }
    }
    free(packed);
}

static void write_map(const struct job *job)
{
    static const char *const attributes[] = {"", "encoding='csv'", "encoding='base64'",
                                             "encoding='base64' compression='zlib'",
                                             "encoding='base64' compression='zstd'"};
    FILE *file = fopen(MAP_FILE, "w");
    if (!file) {
        die("cannot write %s", MAP_FILE);
    }
    (void)fprintf(file,
                  "<map width='1000' height='1000' tilewidth='16' tileheight='16'>"
                  "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='%s'/>"
                  "<tile id='0' type='wall'/></tileset><layer width='1000' height='1000'><data %s>",
                  PICTURE_FILE, attributes[job->encoding]);
    write_cells(file, job);
    if (fputs("</data></layer></map>", file) < 0 || fclose(file) != 0) {
        die("cannot write %s", MAP_FILE);
    }
}

static void XMLCALL gather_text(void *context, const XML_Char *text, int length)
{
    struct job *job = context;
    memcpy(job->text + job->text_size, text, (size_t)length);
    job->text_size += (size_t)length;
}

static uint32_t scan_gid(const char **text)
{
    uint32_t gid = 0;
    for (*text += **text == '\n'; **text >= '0'; ++*text) {
        gid = gid * 10 + (uint32_t)(**text - '0');
    }
    ++*text;
    return SDL_SwapLE32(gid);
}

static void XMLCALL gather_tile(void *context, const XML_Char *name, const XML_Char **attributes)
{
    struct job *job = context;
    if (strcmp(name, "tile") == 0 && strcmp(attributes[0], "gid") == 0) {
        const char *gid = attributes[1];
        job->unpacked[job->cell_count++] = scan_gid(&gid);
    }
}

/* Checks nothing, and may write over the text. */
static size_t decode_base64(const struct job *job, unsigned char *bytes)
{
    uint32_t values[256] = {0};
    for (uint32_t value = 0; value < 64; value++) {
        values[(unsigned char)DIGITS[value]] = value;
    }
    const unsigned char *text = (const unsigned char *)job->text;
    const unsigned char *const end = text + job->text_size;
    const size_t size = job->text_size / 4 * 3 - (end[-1] == '=') - (end[-2] == '=');
    for (; text < end; text += 4) {
        const uint32_t bits =
            values[text[0]] << 18 | values[text[1]] << 12 | values[text[2]] << 6 | values[text[3]];
        *bytes++ = (unsigned char)(bits >> 16);
        *bytes++ = (unsigned char)(bits >> 8);
        *bytes++ = (unsigned char)bits;
    }
    return size;
}

static void unpack(struct job *job)
{
    unsigned char *packed = (unsigned char *)job->text;
    uLongf size = BYTES;
    if (job->encoding == CSV) {
        const char *next = job->text;
        for (int index = 0; index < CELLS; index++) {
            job->unpacked[index] = scan_gid(&next);
        }
    } else if (job->encoding == BASE64) {
        decode_base64(job, (unsigned char *)job->unpacked);
    } else if (job->encoding == ZLIB) {
        uncompress((Bytef *)job->unpacked, &size, packed, decode_base64(job, packed));
    } else if (job->encoding == ZSTD) {
        ZSTD_decompress(job->unpacked, BYTES, packed, decode_base64(job, packed));
    }
}

/* The least that any loader must do: the file through expat, and the cells into an array. */
static void parse_alone(void *context)
{
    enum { PART = 1 << 16 };
    struct job *job = context;
    job->text = allocate(2, BYTES);
    job->unpacked = allocate(CELLS + 1, sizeof *job->unpacked);
    job->text_size = job->cell_count = 0;
    FILE *file = fopen(MAP_FILE, "r");
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!file || !parser) {
        die("cannot read %s", MAP_FILE);
    }
    XML_SetUserData(parser, job);
    XML_SetStartElementHandler(parser, gather_tile);
    XML_SetCharacterDataHandler(parser, job->encoding == XML ? NULL : gather_text);
    for (size_t size = PART; size == PART;) {
        size = fread(XML_GetBuffer(parser, PART), 1, PART, file);
        XML_ParseBuffer(parser, (int)size, size < PART);
    }
    XML_ParserFree(parser);
    (void)fclose(file);
    unpack(job);
    free(job->text);
}

static void spawn_alone(void *context)
{
    const struct job *job = context;
    for (int index = 0; job->walls && index < CELLS; index++) {
        if (job->cells[index] == SDL_SwapLE32(WALL)) {
            const struct vg3_rect rect = {index % SIDE * TILE, index / SIDE * TILE, TILE, TILE};
            must(VG3_spawn(NULL, job->world, &(struct vg3_spawn){.oid = "wall", .rect = rect}));
        }
    }
}

static void load(void *context)
{
    struct job *job = context;
    job->level = VG3_level_read(MAP_FILE);
    must(job->level && VG3_level_spawn(job->level, NULL, job->world) == 0);
}

/* Checks what the last task left, and clears it away. */
static void clear(struct job *job)
{
    if (job->unpacked && memcmp(job->unpacked, job->cells, BYTES) != 0) {
        die("the bare parser read other cells than were written");
    }
    if (job->level && VG3_query_all(job->world, NULL, NULL, 0) != job->walls) {
        die("the level spawned another number of walls than it has");
    }
    free(job->unpacked);
    VG3_level_free(job->level);
    VG3_ofunc_free(job->world);
    *job = (struct job){.encoding = job->encoding, .cells = job->cells, .walls = job->walls};
}

static void prepare(void *context)
{
    struct job *job = context;
    clear(job);
    job->world = VG3_ofunc_new();
    const struct vg3_ofunc_objfunc wall = {.oid = "wall", .state_size = 4};
    must(job->world && VG3_ofunc_add_objfunc(job->world, &wall) == 0);
}

static void measure_map(struct job job)
{
    static const char *const names[] = {"XML", "CSV", "base64", "zlib", "zstd"};
    struct task tasks[] = {{prepare, parse_alone, &job, 1e6, 0},
                           {prepare, spawn_alone, &job, 1e6, 0},
                           {prepare, load, &job, 1e6, 0}};
    write_map(&job);
    measure(tasks, COUNT(tasks), job.encoding == XML ? ROUNDS / 3 : ROUNDS);
    clear(&job);
    table_row("%s|%d|%s|%s|%s", names[job.encoding], job.walls, figure(tasks[2].ns),
              figure(tasks[0].ns), figure(job.walls ? tasks[1].ns : 0));
}

int main(void)
{
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, 8 * TILE, 8 * TILE, 24, SDL_PIXELFORMAT_RGB24);
    if (!picture || SDL_SaveBMP(picture, PICTURE_FILE) != 0) {
        die("cannot write %s: %s", PICTURE_FILE, SDL_GetError());
    }
    SDL_FreeSurface(picture);

    table_begin("Loading a Tiled map of 1,000 by 1,000 cells, in ms",
                "Encoding|Objects|Load|A bare parser alone|Spawning alone");
    uint32_t *cells = allocate(CELLS, sizeof *cells);
    for (int wall_period = 0; wall_period <= 10; wall_period += 10) {
        const int walls = fill_cells(cells, wall_period);
        for (enum encoding encoding = XML; encoding < ENCODINGS; encoding++) {
            measure_map((struct job){.encoding = encoding, .cells = cells, .walls = walls});
        }
    }
    const int walls = fill_cells(cells, 2);
    measure_map((struct job){.encoding = ZSTD, .cells = cells, .walls = walls});
    table_end();
    free(cells);
    return remove(MAP_FILE) == 0 && remove(PICTURE_FILE) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
