#include "chart.h"

#include "measure.h"
#include "table.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 720, LEFT = 112, LONGEST_BAR = 556, TOP = 68, BAR = 12, ROW = 4 * BAR };

static const struct {
    const char *name, *colour;
} series[CHART_SERIES] = {
    {"vg3obj", "#e8890c"}, {"tuned grid", "#4878a8"}, {"Chipmunk", "#9aa3ad"}};

static void draw_bar(FILE *svg, int x, int y, double length, int which, const char *label)
{
    fprintf(svg,
            "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>"
            "<text x='%.1f' y='%d' font-size='11'>%s</text>\n",
            x, y, length, BAR - 1, series[which].colour, x + length + 5, y + BAR - 2, label);
}

void write_chart(const char *path, const struct chart_row *rows, size_t count)
{
    FILE *svg = fopen(path, "w");
    if (!svg) {
        die("%s: %s", path, strerror(errno));
    }
    double slowest = 1;
    for (size_t row = 0; row < count; row++) {
        for (int i = 0; i < CHART_SERIES; i++) {
            slowest = fmax(slowest, rows[row].ns[i]);
        }
    }
    int height = TOP + (int)count * ROW;
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='%d' y='26' font-size='15' font-weight='bold'>"
            "Nanoseconds for one move (shorter is faster)</text>\n",
            WIDTH, height, WIDTH, height, LEFT);
    for (int i = 0; i < CHART_SERIES; i++) {
        draw_bar(svg, LEFT + 100 * i, TOP - 28, BAR, i, series[i].name);
    }
    for (size_t row = 0; row < count; row++) {
        int y = TOP + (int)row * ROW;
        fprintf(svg, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LEFT - 10,
                y + 2 * BAR - 2, rows[row].name);
        for (int i = 0; i < CHART_SERIES; i++) {
            double ns = rows[row].ns[i];
            draw_bar(svg, LEFT, y + i * BAR, LONGEST_BAR * ns / slowest, i, figure(ns));
        }
    }
    fputs("</svg>\n", svg);
    if (fclose(svg) != 0) {
        die("%s: %s", path, strerror(errno));
    }
}
