#include "host/session/session_options.h"

#include "host/base/last_error.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"

#include <vgagames3.h>

static int check_writable(const char *path)
{
    const enum file_kind kind = vg3_file_status(path).kind;
    if (kind == KIND_FOLDER) {
        return FAIL(EISDIR, "%s: cannot write: it is a folder", path);
    }
    char folder[PATH_SIZE];
    if (vg3_path_beside(folder, path, ".") < 0) {
        return -1;
    }
    const int error = vg3_file_check_writable(kind == KIND_MISSING ? folder : path);
    return error ? vg3_fail_file(error, path, "cannot write") : 0;
}

static int check_differ(const char *output, const char *other, const char *what)
{
    return output && other && (strcmp(output, other) == 0 || vg3_same_file(output, other))
               ? FAIL(EINVAL, "%s: this is also %s; write to another file", output, what)
               : 0;
}

int vg3_session_options_check(const struct vg3_session_options *options)
{
    const char *outputs[] = {options->record, options->save};
    for (size_t i = 0; i < VGAG3_COUNT(outputs); i++) {
        if (check_differ(outputs[i], options->level, "the level") < 0 ||
            check_differ(outputs[i], options->replay, "the file of --replay") < 0 ||
            (outputs[i] && check_writable(outputs[i]) < 0)) {
            return -1;
        }
        for (size_t plugin = 0; plugin < options->plugin_count; plugin++) {
            if (check_differ(outputs[i], options->plugins[plugin], "a plug-in") < 0) {
                return -1;
            }
        }
    }
    return check_differ(options->record, options->load, "the file of --load") < 0
               ? -1
               : check_differ(options->record, options->save, "the file of --save");
}
