#include "table.h"

#include "measure.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 128, MAX_COLUMNS = 16, ROW_SIZE = 256 };

static char rows[MAX_ROWS][ROW_SIZE];
static int row_count;

static int cell_length(const char *cell)
{
    return (int)strcspn(cell, "|");
}

static const char *next_cell(const char *cell)
{
    const char *bar = strchr(cell, '|');
    return bar ? bar + 1 : NULL;
}

static void print_row(const char *row, const int *widths, int columns)
{
    for (int column = 0; column < columns; column++) {
        const char *cell = row ? row : "";
        printf(column == 0 ? "| %-*.*s " : "| %*.*s ", widths[column], cell_length(cell), cell);
        row = next_cell(cell);
    }
    puts("|");
}

static void print_rule(const int *widths, int columns)
{
    for (int column = 0; column < columns; column++) {
        putchar('|');
        for (int i = 0; i <= widths[column]; i++) {
            putchar('-');
        }
        putchar(column == 0 ? '-' : ':');
    }
    puts("|");
}

void table_end(void)
{
    int widths[MAX_COLUMNS] = {0}, columns = 0;
    for (int row = 0; row < row_count; row++) {
        int column = 0;
        for (const char *cell = rows[row]; cell && column < MAX_COLUMNS;
             cell = next_cell(cell), column++) {
            if (cell_length(cell) > widths[column]) {
                widths[column] = cell_length(cell);
            }
        }
        columns = column > columns ? column : columns;
    }
    for (int row = 0; row < row_count; row++) {
        print_row(rows[row], widths, columns);
        if (row == 0) {
            print_rule(widths, columns);
        }
    }
    putchar('\n');
    fflush(stdout);
    row_count = 0;
}

void table_begin(const char *heading, const char *header)
{
    if (heading) {
        printf("### %s\n\n", heading);
    }
    table_row("%s", header);
}

void table_row(const char *format, ...)
{
    if (row_count == MAX_ROWS) {
        die("a table has more than %d rows", MAX_ROWS);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rows[row_count++], ROW_SIZE, format, arguments);
    va_end(arguments);
}

const char *label(const char *format, ...)
{
    static char text[ROW_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

const char *figure(double value)
{
    static char texts[MAX_COLUMNS][32];
    static size_t used;
    if (!isfinite(value) || value <= 0) {
        return "-";
    }
    char *text = texts[used++ % COUNT(texts)];
    snprintf(text, sizeof texts[0], "%.*f", (value < 100) + (value < 10), value);
    return text;
}
