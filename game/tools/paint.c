/* paint PICTURES FOLDER: writes each picture of a text file to FOLDER/NAME.bmp, and the one named
 * "icon" to FOLDER/sunnyboy.svg too. game/assets/pictures.txt describes the notation. */
#include "source.h"

#include <SDL.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 512 };

static struct {
    bool defined;
    Uint32 color;
} palette[UCHAR_MAX + 1];

static struct {
    char name[64];
    int width, height;
    Uint32 pixels[MAX_SIDE][MAX_SIDE];
} picture;

static void read_color(const char *line)
{
    SOURCE_REQUIRE(strlen(line) == strlen(": k AARRGGBB"), "expected", ": LETTER AARRGGBB");
    palette[(unsigned char)line[2]].defined = true;
    palette[(unsigned char)line[2]].color = (Uint32)strtoul(line + 4, NULL, 16);
}

static void read_row(const char *line)
{
    int width = 0;
    for (const char *letter = line; *letter; letter++) {
        if (*letter != ' ') {
            SOURCE_REQUIRE(palette[(unsigned char)*letter].defined, "unknown colour", letter);
            SOURCE_REQUIRE(width < MAX_SIDE && picture.height < MAX_SIDE, "too big", picture.name);
            picture.pixels[picture.height][width++] = palette[(unsigned char)*letter].color;
        }
    }
    SOURCE_REQUIRE(picture.height == 0 || width == picture.width, "uneven rows", picture.name);
    picture.width = width;
    picture.height++;
}

/* Each pair of letters replaces the first colour by the second. */
static void recolor(const char *pairs)
{
    char old, new;
    for (int used; sscanf(pairs, " %c%c%n", &old, &new, &used) == 2; pairs += used) {
        const unsigned char from = (unsigned char)old, to = (unsigned char)new;
        SOURCE_REQUIRE(palette[from].defined && palette[to].defined, "unknown colour", pairs);
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                if (picture.pixels[y][x] == palette[from].color) {
                    picture.pixels[y][x] = palette[to].color;
                }
            }
        }
    }
}

static void write_bmp(const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.bmp", folder, picture.name);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(picture.pixels, picture.width, picture.height, 32,
                                           sizeof picture.pixels[0], SDL_PIXELFORMAT_ARGB8888);
    SOURCE_REQUIRE(surface && SDL_SaveBMP(surface, path) == 0, path, SDL_GetError());
    SDL_FreeSurface(surface);
}

static void write_svg(const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/sunnyboy.svg", folder);
    FILE *file = fopen(path, "w");
    SOURCE_REQUIRE(file != NULL, path, strerror(errno));
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
            "shape-rendering='crispEdges'>\n",
            picture.width, picture.height);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            if (picture.pixels[y][x] != 0) {
                fprintf(file, "<path d='M%d %dh1v1h-1z' fill='#%06x'/>\n", x, y,
                        picture.pixels[y][x] & 0xffffff);
            }
        }
    }
    fputs("</svg>\n", file);
    SOURCE_REQUIRE(fclose(file) == 0, path, "cannot write it");
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: paint PICTURES FOLDER\n", stderr);
        return 2;
    }
    source_open(argv[1]);
    const char *line = source_line();
    for (; line && line[0] == ':'; line = source_line()) {
        read_color(line);
    }
    while (line) {
        int used = 0;
        SOURCE_REQUIRE(sscanf(line, "= %63s %n", picture.name, &used) == 1, "expected", "= NAME");
        if (line[used]) {
            recolor(line + used);
        } else {
            picture.height = 0;
        }
        while ((line = source_line()) && line[0] != '=') {
            read_row(line);
        }
        write_bmp(argv[2]);
        if (strcmp(picture.name, "icon") == 0) {
            write_svg(argv[2]);
        }
    }
    SDL_Quit();
    return 0;
}
