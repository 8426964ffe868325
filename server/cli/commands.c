// The table of commands, in the order that `menace --help` lists them.
#include "cli/cli.h"

extern const Command cmd_capture;
extern const Command cmd_check;
extern const Command cmd_describe;
extern const Command cmd_graph;
extern const Command cmd_info;
extern const Command cmd_init;
extern const Command cmd_level;
extern const Command cmd_pack;
extern const Command cmd_path;
extern const Command cmd_plan;
extern const Command cmd_reference;
extern const Command cmd_replay;
extern const Command cmd_run;
extern const Command cmd_serve;
extern const Command cmd_session;
extern const Command cmd_soak;
extern const Command cmd_test;
extern const Command cmd_tree;
extern const Command cmd_tune;
extern const Command cmd_why;

// clang-format off
const Command *const cli_commands[] = {
    &cmd_capture,
    &cmd_check,
    &cmd_describe,
    &cmd_graph,
    &cmd_info,
    &cmd_init,
    &cmd_level,
    &cmd_pack,
    &cmd_path,
    &cmd_plan,
    &cmd_reference,
    &cmd_replay,
    &cmd_run,
    &cmd_serve,
    &cmd_session,
    &cmd_soak,
    &cmd_test,
    &cmd_tree,
    &cmd_tune,
    &cmd_why,
    NULL,
};
// clang-format on
