#include "cli/system.h"

#ifndef _WIN32
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

void system_start(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc, (void)argv;
    // Or the next file to be opened would become a standard stream, and be printed into.
    int spare;
    while ((spare = open("/dev/null", O_RDWR)) >= 0 && spare <= STDERR_FILENO)
        continue;
    if (spare >= 0)
        close(spare);
    // A reader that goes away, as `head` does, must not end a recording or a report.
    signal(SIGPIPE, SIG_IGN);
}
#else
#include "base/arena.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT former_code_page;

// main's own are in the system's code page, which lacks most letters.
static void read_arguments(int *argc, char ***argv) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!wide)
        abort();
    *argv = memory_new((size_t)*argc + 1, sizeof **argv);
    for (int i = 0; i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        (*argv)[i] = memory_new((size_t)size + 1, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, (*argv)[i], size, NULL, NULL);
    }
    LocalFree(wide);
}

static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(former_code_page);
}

// The same bytes as on Unix: UTF-8, with no carriage returns added.
static void prepare_output(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); // it is buffered when it is a pipe
    former_code_page = GetConsoleOutputCP();
    if (former_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    HANDLE log = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(log, &mode))
        SetConsoleMode(log, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Timers otherwise fire on a grid of 15.6 ms. Windows 11 ignores the request from a process with no
// window, such as a sidecar, unless that also declines to be throttled.
static void sharpen_timers(void) {
    enum { POWER_THROTTLING = 4, THROTTLE_SPEED = 1, THROTTLE_TIMERS = 4 };
    struct {
        ULONG version, chosen, on;
    } throttling = {1, THROTTLE_SPEED | THROTTLE_TIMERS, 0};
    SetProcessInformation(GetCurrentProcess(), (PROCESS_INFORMATION_CLASS)POWER_THROTTLING,
                          &throttling, sizeof throttling);
    timeBeginPeriod(1);
}

void system_start(int *argc, char ***argv) {
    // A crash must end the process, and not wait behind a dialog that nobody will see.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    read_arguments(argc, argv);
    prepare_output();
    sharpen_timers();
}
#endif
