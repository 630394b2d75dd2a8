/* Where a program that is linked with -municode starts. It gives the game's `main` what it has on
 * other systems: arguments in UTF-8, and output that reaches whoever started it. */
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide_argv);

static UINT console_code_page;

static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

static bool is_redirected(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A program with a window of its own inherits files and pipes, but no console. */
static void connect_output(void)
{
    const bool has_output = is_redirected(STD_OUTPUT_HANDLE);
    const bool has_errors = is_redirected(STD_ERROR_HANDLE);
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        /* Only a console that is open for reading too can be recognised as one. */
        if (!has_output) {
            freopen("CONOUT$", "w+", stdout);
        }
        if (!has_errors) {
            freopen("CONOUT$", "w+", stderr);
        }
        console_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_code_page);
    }
    FILE *const streams[] = {stdout, stderr};
    for (size_t at = 0; at < 2; at++) {
        if (_fileno(streams[at]) >= 0) {
            _setmode(_fileno(streams[at]), _O_BINARY); /* lines end as they do elsewhere */
        }
    }
    setvbuf(stderr, NULL, _IONBF, 0);
}

static char *to_utf8(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

/* The arguments last as long as the program. */
int wmain(int argc, wchar_t **wide_argv)
{
    connect_output();
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    int count = 0;
    while (argv && count < argc && (argv[count] = to_utf8(wide_argv[count]))) {
        count++;
    }
    if (!argv || count < argc) {
        perror("cannot read the command line");
        return EXIT_FAILURE;
    }
    return main(argc, argv);
}
