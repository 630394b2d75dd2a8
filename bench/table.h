/* The benchmark's output: Markdown tables that also read well in a terminal. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

/* Starts a table under a heading, or under none for NULL. In `header` and in each row, '|'
 * separates the cells. */
void table_begin(const char *heading, const char *header);

void table_row(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints the table. */
void table_end(void);

/* Returns formatted text that lasts until the next call, for a heading or a cell. */
const char *label(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Returns a number as text with about three digits, or "-" unless it is finite and above 0. The
 * text lasts for one row. */
const char *figure(double value);

#endif
