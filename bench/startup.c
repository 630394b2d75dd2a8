/* How long sunnyboy and vg3obj take from their start to the end of one frame. It runs those on the
 * PATH, and writes its two levels to the current folder. */
#include "measure.h"
#include "table.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SMALL "100-walls.level"
#define LARGE "100000-walls.level"

enum { ROUNDS = 7, MAX_WORDS = 8 };

extern char **environ;

static const char *const commands[] = {
    "sunnyboy --headless --frames 1",
    "sunnyboy --frames 1",
    "vg3obj run --headless --frames 1 " SMALL,
    "vg3obj run --headless --frames 1 " LARGE,
    "vg3obj run --frames 1 " SMALL,
    "vg3obj run --frames 1 " LARGE,
    "vg3obj check " SMALL,
    "vg3obj check " LARGE,
};

static void write_level(const char *path, int walls)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        die("%s: %s", path, strerror(errno));
    }
    fputs("[objects]\n", file);
    for (int i = 0; i < walls; i++) {
        fprintf(file, "wall %d %d 16 16\n", i % 400 * 32, i / 400 * 32);
    }
    if (fclose(file) != 0) {
        die("%s: %s", path, strerror(errno));
    }
}

static struct rusage run(const char *command)
{
    char text[128], *words[MAX_WORDS + 1] = {text};
    snprintf(text, sizeof text, "%s", command);
    for (char *space = text, **word = words + 1; (space = strchr(space, ' '));) {
        *space++ = '\0';
        *word++ = space;
    }
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status, error = posix_spawnp(&child, words[0], &quiet, NULL, words, environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (error) {
        die("%s: %s", words[0], strerror(error));
    }
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        die("'%s' failed", command);
    }
    return usage;
}

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

int main(void)
{
    write_level(SMALL, 100);
    write_level(LARGE, 100000);
    table_begin("Start-up", "Command|CPU time in ms|Peak memory in MiB");
    for (size_t i = 0; i < COUNT(commands); i++) {
        double times[ROUNDS], peaks[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            struct rusage usage = run(commands[i]);
            times[round] = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
            peaks[round] = (double)usage.ru_maxrss / 1024;
        }
        table_row("`%s`|%s|%s", commands[i], figure(median(times, ROUNDS)),
                  figure(median(peaks, ROUNDS)));
    }
    table_end();
    return 0;
}
