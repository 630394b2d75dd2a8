/* The benchmark's output: Markdown tables that also read well in a terminal. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

/* Starts a table under a heading, or under none for NULL. In `header` and in each row, '|' parts
 * the cells. */
void table_begin(const char *heading, const char *header);

void table_row(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints the table, and then the targets that were stated since the last one. */
void table_end(void);

/* Gives formatted text that lasts until the next call, for the name of a target. */
const char *label(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* States a target with its measured figure. One that was not measured (see `figure`) is left out.
 */
void target_at_least(const char *what, double goal, double measured);
void target_at_most(const char *what, double goal, double measured);

/* Gives a number as text with about three digits, or "-" unless it is finite and above 0. The
 * text lasts for one row. */
const char *figure(double value);

#endif
