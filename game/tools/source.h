/* Reading the text that the art and the sounds are written in. */
#ifndef GAME_TOOLS_SOURCE_H
#define GAME_TOOLS_SOURCE_H

/* Starts on a file. */
void source_open(const char *path);

/* Returns the next line that is neither blank nor a comment, or NULL at the end. */
char *source_line(void);

/* Ends the program with the file, the line, `problem` and `detail`. */
_Noreturn void source_fail(const char *problem, const char *detail);

#define SOURCE_REQUIRE(ok, problem, detail) ((ok) ? (void)0 : source_fail(problem, detail))

#endif
