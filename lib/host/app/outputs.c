/* The rule is about what a file holds, since nobody knows beforehand which files a game will read.
 */
#include "host/app/outputs.h"

#include "host/base/last_error.h"
#include "host/draw/capture.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"
#include "host/saves/chunks.h"

struct output {
    const char *path; /* or NULL */
    const char *role, *noun, *ending;
    const char *magic; /* NULL for a screenshot */
};

/* The first bytes of a file, and zeros after its end. */
struct file_start {
    unsigned char bytes[BMP_HEADER_SIZE];
};

static bool starts_with(const struct file_start *start, const char *magic)
{
    return memcmp(start->bytes, magic, strlen(magic)) == 0;
}

static bool has_known_format(const struct file_start *start)
{
    return starts_with(start, vg3_save_format.magic) ||
           starts_with(start, vg3_recording_format.magic) || starts_with(start, "BM") ||
           starts_with(start, "\x89PNG");
}

static int check_replaceable(const struct output *output, const char *target,
                             const struct vg3_config *config)
{
    const struct file_status status = vg3_file_status(target);
    if (status.size == 0) {
        return 0;
    }
    FILE *file = vg3_file_open(target);
    if (!file) {
        return vg3_fail_file(errno, output->path, "cannot read");
    }
    struct file_start start = {0};
    const bool has_header = fread(start.bytes, sizeof start.bytes, 1, file) == 1;
    fclose(file);
    const bool is_own_kind =
        output->magic ? starts_with(&start, output->magic)
                      : has_header && vg3_is_screenshot(start.bytes, config->width, config->height);
    /* A damaged file is known by its name, unless it has others too. */
    const char *ending = strrchr(target, '.');
    const bool is_damaged = ending && strcmp(ending, output->ending) == 0 &&
                            status.name_count == 1 && !has_known_format(&start);
    return is_own_kind || is_damaged
               ? 0
               : FAIL(EEXIST, "%s: this file is not a %s; write to another, or delete it first",
                      output->path, output->noun);
}

static int check_writable(const struct output *output, const struct vg3_config *config)
{
    const char *path = output->path;
    const enum file_kind kind = vg3_file_status(path).kind;
    if (kind == KIND_FOLDER) {
        return FAIL(EISDIR, "%s: cannot write: it is a folder", path);
    }
    char target[PATH_SIZE];
    char folder[PATH_SIZE];
    int error = kind == KIND_MISSING ? 0 : vg3_file_check_writable(path);
    if (!error && kind != KIND_PIPE_OR_DEVICE) {
        error = vg3_file_target(target, path);
    }
    if (!error && kind == KIND_MISSING && vg3_path_beside(folder, target, ".") == 0) {
        error = vg3_file_check_writable(folder);
    }
    if (error) {
        return vg3_fail_file(error, path, "cannot write");
    }
    return kind == KIND_FILE ? check_replaceable(output, target, config) : 0;
}

/* A device such as /dev/null holds nothing that could be lost. */
static bool collide(const char *output, const char *other)
{
    char target[PATH_SIZE];
    char other_target[PATH_SIZE];
    if (vg3_file_status(output).kind != KIND_MISSING) {
        return vg3_file_status(output).kind == KIND_FILE && vg3_same_file(output, other);
    }
    return vg3_file_target(target, output) == 0 && vg3_file_target(other_target, other) == 0 &&
           vg3_file_is_same_target(target, other_target);
}

static int check_differ(const char *output, const char *other, const char *role)
{
    return other && collide(output, other)
               ? FAIL(EINVAL, "%s: this is also %s; write to another file", output, role)
               : 0;
}

static int check_not_an_input(const char *output, const struct vg3_session_options *options)
{
    for (size_t i = 0; i < options->plugin_count; i++) {
        if (check_differ(output, options->plugins[i], "a plug-in") < 0) {
            return -1;
        }
    }
    const char *load = output == options->save ? NULL : options->load;
    return check_differ(output, options->level, "the level") < 0 ||
                   check_differ(output, options->replay, "the file of --replay") < 0
               ? -1
               : check_differ(output, load, "the file of --load");
}

int vg3_outputs_check(const struct options *options, const struct vg3_config *config)
{
    const struct vg3_session_options *session = &options->session;
    const struct output outputs[] = {
        {session->save, "the file of --save", "save", ".save", vg3_save_format.magic},
        {session->record, "the file of --record", "recording", ".play", vg3_recording_format.magic},
        {options->screenshot, "the file of --screenshot", "screenshot", ".bmp", NULL},
    };
    for (size_t i = 0; i < VGAG3_COUNT(outputs); i++) {
        const char *path = outputs[i].path;
        for (size_t other = 0; path && other < i; other++) {
            if (check_differ(path, outputs[other].path, outputs[other].role) < 0) {
                return -1;
            }
        }
        if (path &&
            (check_not_an_input(path, session) < 0 || check_writable(&outputs[i], config) < 0)) {
            return -1;
        }
    }
    return options->screenshot ? vg3_capture_check_name(options->screenshot) : 0;
}
