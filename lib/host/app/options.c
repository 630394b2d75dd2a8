#include "host/app/options.h"

#include "host/base/last_error.h"
#include "host/online/rollback.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEVEL = 256,
    PLUGIN,
    RULE,
    CHECK_ROLLBACK,
    SEED,
    FRAMES,
    HEADLESS,
    SCREENSHOT,
    RECORD,
    REPLAY,
    SAVE,
    LOAD,
    SERVE,
    JOIN,
    PLAYERS,
    WAIT_FOR,
    CODE,
    DELAY,
    HELP,
    SHOW_VERSION
};

/* A command whose level is an operand leaves out the first, and a shipped game four. */
static const struct option known[] = {
    {"level", required_argument, NULL, LEVEL},
    {"plugin", required_argument, NULL, PLUGIN},
    {"rule", required_argument, NULL, RULE},
    {"check-rollback", no_argument, NULL, CHECK_ROLLBACK},
    {"seed", required_argument, NULL, SEED},
    {"frames", required_argument, NULL, FRAMES},
    {"headless", no_argument, NULL, HEADLESS},
    {"screenshot", required_argument, NULL, SCREENSHOT},
    {"record", required_argument, NULL, RECORD},
    {"replay", required_argument, NULL, REPLAY},
    {"save", required_argument, NULL, SAVE},
    {"load", required_argument, NULL, LOAD},
    {"serve", required_argument, NULL, SERVE},
    {"join", required_argument, NULL, JOIN},
    {"players", required_argument, NULL, PLAYERS},
    {"wait-for", required_argument, NULL, WAIT_FOR},
    {"code", required_argument, NULL, CODE},
    {"delay", required_argument, NULL, DELAY},
    {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, SHOW_VERSION},
    {0},
};

static const char *subcommand(const struct options *options)
{
    return options->session.installed_types ? " run" : "";
}

static int help(const struct options *options)
{
    const bool operand = options->session.installed_types;
    const bool shipped = options->session.shipped;
    printf(
        "Usage: %s%s [OPTION]...%s\n\n%s%s", options->session.program, subcommand(options),
        operand ? " LEVEL" : "",
        operand || shipped ? "" : "  --level FILE       start with this text level or Tiled map\n",
        shipped
            ? ""
            : "  --plugin FILE      load more types; may be repeated\n"
              "  --rule TYPE=WHAT   give a type to part of a Tiled map; may be repeated. WHAT is\n"
              "                     layer:NAME, property:NAME[=VALUE], class:NAME, name:NAME,\n"
              "                     tile:[TILESET:]IDS or shapes; or, to start one instance,\n"
              "                     at:NAME or anywhere\n"
              "  --check-rollback   run each step twice, to find state outside the world\n");
    puts("  --seed N           start the random numbers from N\n"
         "  --frames N         stop after N steps\n"
         "  --headless         no window, no sound, no waiting; print the world's hash\n"
         "  --screenshot FILE  write the last frame as BMP, or as PNG to a .png\n"
         "  --record FILE      record the game\n"
         "  --replay FILE      play a recording\n"
         "  --save FILE        save the world at exit\n"
         "  --load FILE        start from a saved world\n"
         "  --help, --version\n\n"
         "Online:\n"
         "  --serve [ADDRESS:]PORT  host a game\n"
         "  --players N             its seats, from 2 to 4\n"
         "  --wait-for N            start when so many are there; the default is all\n"
         "  --join ADDRESS:PORT     join one\n"
         "  --code TEXT             lets a player in; without it, --serve prints one\n"
         "  --delay N               delay this machine's input by up to 10 steps\n");
    puts(shipped ? "Keys: Esc or P pause, F11 full screen, M mute, - and = volume"
                 : "Keys: P pause, . single step, Backspace rewind, F5 save, F9 load, F1 debug "
                   "overlay,\n"
                   "      F11 full screen, M mute, - and = volume, Esc quit");
    return EXIT_SUCCESS;
}

__attribute__((format(printf, 2, 3))) static int usage_error(const struct options *options,
                                                             const char *format, ...)
{
    const char *program = options->session.program;
    va_list arguments;
    va_start(arguments, format);
    char text[MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    vg3_host_error(EINVAL, "%s; see %s%s --help", text, program, subcommand(options));
    vg3_print_error(program);
    return EXIT_USAGE;
}

static int read_number(const struct options *options, const char *name, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(optarg, &end, 10);
    if (optarg[0] < '0' || optarg[0] > '9' || *end || errno) {
        return usage_error(options, "--%s needs a whole number from 0 to 2^64-1, not \"%s\"", name,
                           optarg);
    }
    return OPTIONS_OK;
}

static int read_between(const struct options *options, const char *name, int least, int most,
                        int *number)
{
    char *end = NULL;
    const long value = strtol(optarg, &end, 10);
    if (optarg[0] < '0' || optarg[0] > '9' || *end || value < least || value > most) {
        return usage_error(options, "--%s needs a number from %d to %d, not \"%s\"", name, least,
                           most, optarg);
    }
    *number = (int)value;
    return OPTIONS_OK;
}

static int read_address(struct options *options, bool is_server)
{
    if (options->online.role != ONLINE_OFF) {
        return usage_error(options, "give only one --serve or --join");
    }
    options->online.role = is_server ? ONLINE_SERVE : ONLINE_JOIN;
    return vg3_online_read_address(&options->online, optarg)
               ? OPTIONS_OK
               : usage_error(options, "%s, with a name or an IPv4 address, not \"%s\"",
                             is_server ? "--serve needs [ADDRESS:]PORT"
                                       : "--join needs ADDRESS:PORT",
                             optarg);
}

static int read_code(struct options *options)
{
    const size_t length = strlen(optarg);
    if (length == 0 || length > MAX_CODE_LENGTH) {
        return usage_error(options, "--code needs from 1 to %d bytes", MAX_CODE_LENGTH);
    }
    memcpy(options->online.code, optarg, length + 1);
    return OPTIONS_OK;
}

static int check_online(struct options *options)
{
    struct online_options *online = &options->online;
    if (online->role != ONLINE_SERVE && (online->players || online->wait_for)) {
        return usage_error(options, "--players and --wait-for need --serve");
    }
    if (online->role == ONLINE_OFF) {
        return *online->code || online->delay
                   ? usage_error(options, "--code and --delay need --serve or --join")
                   : OPTIONS_OK;
    }
    if (options->session.replay || options->checks_rollback) {
        return usage_error(options, "--replay and --check-rollback are for a local game");
    }
    if (online->role == ONLINE_JOIN) {
        return !*online->code          ? usage_error(options, "--join needs the host's --code")
               : options->session.load ? usage_error(options, "only the host can --load a game")
                                       : OPTIONS_OK;
    }
    online->players = online->players ? online->players : 2;
    return online->wait_for > online->players
               ? usage_error(options, "--wait-for is more than --players")
               : OPTIONS_OK;
}

static int add_rule(struct options *options)
{
    const size_t used = options->map_rules ? strlen(options->map_rules) : 0;
    const size_t room = strlen(optarg) + 2;
    char *rules = realloc(options->map_rules, used + room);
    if (!rules) {
        perror(options->session.program);
        return EXIT_FAILURE;
    }
    snprintf(rules + used, room, "%s;", optarg);
    options->session.map_rules = options->map_rules = rules;
    return OPTIONS_OK;
}

static int take_option(struct options *options, int option, const char *as_typed)
{
    struct vg3_session_options *session = &options->session;
    switch (option) {
    case LEVEL:
        session->level = optarg;
        return OPTIONS_OK;
    case PLUGIN:
        options->plugins[session->plugin_count++] = optarg;
        return OPTIONS_OK;
    case RULE:
        return add_rule(options);
    case CHECK_ROLLBACK:
        options->checks_rollback = true;
        return OPTIONS_OK;
    case SEED:
        return read_number(options, "seed", &session->seed);
    case FRAMES:
        return read_number(options, "frames", &options->frames);
    case HEADLESS:
        session->headless = true;
        return OPTIONS_OK;
    case SCREENSHOT:
        options->screenshot = optarg;
        return OPTIONS_OK;
    case RECORD:
        session->record = optarg;
        return OPTIONS_OK;
    case REPLAY:
        session->replay = optarg;
        return OPTIONS_OK;
    case SAVE:
        session->save = optarg;
        return OPTIONS_OK;
    case LOAD:
        session->load = optarg;
        return OPTIONS_OK;
    case SERVE:
    case JOIN:
        return read_address(options, option == SERVE);
    case PLAYERS:
        return read_between(options, "players", 2, VGAG3_PLAYERS, &options->online.players);
    case WAIT_FOR:
        return read_between(options, "wait-for", 1, VGAG3_PLAYERS, &options->online.wait_for);
    case CODE:
        return read_code(options);
    case DELAY:
        return read_between(options, "delay", 0, MAX_INPUT_DELAY, &options->online.delay);
    case 'h':
    case HELP:
        return help(options);
    case SHOW_VERSION:
        printf("%s (vg3obj %s)\n", session->program, PACKAGE_VERSION);
        return EXIT_SUCCESS;
    case ':':
        return usage_error(options, "%s needs a value", as_typed);
    default:
        /* Inside a cluster such as -xy, `as_typed` is still the word before it. */
        return optopt > 0 && optopt < LEVEL ? usage_error(options, "unknown option -%c", optopt)
                                            : usage_error(options, "unknown option %s", as_typed);
    }
}

int vg3_options_read(struct options *options, const struct vg3_config *config, int argc,
                     char **argv)
{
    struct vg3_session_options *session = &options->session;
    *options = (struct options){
        .session = {.program = config->name ? config->name : PACKAGE_NAME,
                    .installed_types = config->level_operand != 0,
                    .seed = config->seed,
                    .shipped = config->shipped != 0},
        .plugins = calloc((size_t)argc + 1, sizeof *options->plugins),
        .frames = UINT64_MAX,
    };
    if (!options->plugins) {
        perror(session->program);
        return EXIT_FAILURE;
    }
    session->plugins = options->plugins;
    optind = 0; /* starts afresh, even if the program has used getopt itself */
    const struct option *allowed = known + (config->shipped ? 4 : config->level_operand != 0);
    for (int option; argc > 0 && (option = getopt_long(argc, argv, ":h", allowed, NULL)) != -1;) {
        const int status = take_option(options, option, argv[optind - 1]);
        if (status != OPTIONS_OK) {
            return status;
        }
    }
    if (config->level_operand && optind < argc) {
        session->level = argv[optind++];
    } else if (config->level_operand && !session->replay && !session->load) {
        return usage_error(options, "name the level to run");
    }
    return optind < argc ? usage_error(options, "unexpected argument \"%s\"", argv[optind])
                         : check_online(options);
}
