#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for pipe2
#endif
#include "child.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

// NULL if memory has run out. The caller frees it.
static wchar_t *widen(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)size + 1, sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

// As CommandLineToArgvW reads it, where backslashes are special only before a quote.
static bool add_quoted(Buffer *line, const char *word) {
    if (!menace_buffer_reserve(line, 2 * strlen(word) + 3))
        return false;
    line->data[line->size++] = '"';
    for (size_t slashes = 0;; word++) {
        size_t more = *word == '"' ? slashes + 1 : *word ? 0 : slashes;
        memset(line->data + line->size, '\\', more);
        line->size += more;
        if (!*word)
            return menace_buffer_append(line, "\" ", 2);
        line->data[line->size++] = (uint8_t)*word;
        slashes = *word == '\\' ? slashes + 1 : 0;
    }
}

static wchar_t *command_line(const char *const *words) {
    Buffer line = {0};
    bool fine = true;
    for (; fine && *words; words++)
        fine = add_quoted(&line, *words);
    wchar_t *wide = fine && menace_buffer_append(&line, "", 1) ? widen((char *)line.data) : NULL;
    menace_buffer_free(&line);
    return wide;
}

// It inherits these two handles alone, and none of the game's files or sockets. Returns an error.
static DWORD create_process(Child *child, const char *const *words, HANDLE ends[2]) {
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = ends[0],
                                              .hStdOutput = ends[1],
                                              .hStdError = ends[1]}};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    LPPROC_THREAD_ATTRIBUTE_LIST list = startup.lpAttributeList = malloc(size);
    wchar_t *line = command_line(words);
    DWORD error = ERROR_NOT_ENOUGH_MEMORY;
    if (line && list && InitializeProcThreadAttributeList(list, 1, 0, &size)) {
        PROCESS_INFORMATION made = {0};
        bool fine = SetHandleInformation(ends[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                    SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                              2 * sizeof *ends, NULL, NULL) &&
                    CreateProcessW(NULL, line, NULL, NULL, TRUE,
                                   CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                                   &startup.StartupInfo, &made);
        error = fine ? 0 : GetLastError();
        if (fine)
            CloseHandle(made.hThread);
        child->process = (intptr_t)made.hProcess;
        DeleteProcThreadAttributeList(list);
    }
    free(list);
    free(line);
    return error;
}

static void close_handle(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

static void explain_start(Child *child, DWORD error) {
    wchar_t text[sizeof child->cause];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageW(flags, NULL, error, 0, text, sizeof text / sizeof *text, NULL) ||
        !WideCharToMultiByte(CP_UTF8, 0, text, -1, child->cause, sizeof child->cause, NULL, NULL))
        snprintf(child->cause, sizeof child->cause, "Windows error %lu", error);
}

bool menace_child_start(Child *child, const char *const *words) {
    enum { OUTPUT_BYTES = 64 << 10 };
    HANDLE theirs[2] = {0}, input = NULL, output = NULL;
    bool piped = CreatePipe(&theirs[0], &input, NULL, 0) &&
                 CreatePipe(&output, &theirs[1], NULL, OUTPUT_BYTES);
    DWORD error = piped ? create_process(child, words, theirs) : GetLastError();
    close_handle(theirs[0]);
    close_handle(theirs[1]);
    child->input = (intptr_t)input;
    child->output = (intptr_t)output;
    child->exists = !error;
    if (error) {
        close_handle(input);
        close_handle(output);
        explain_start(child, error);
    }
    return child->exists;
}

ptrdiff_t menace_child_read(Child *child, char *into, size_t room) {
    HANDLE output = (HANDLE)child->output;
    DWORD size = 0;
    if (!PeekNamedPipe(output, NULL, 0, NULL, &size, NULL) ||
        (size && !ReadFile(output, into, size < room ? size : (DWORD)room, &size, NULL)))
        return -1;
    return (ptrdiff_t)size;
}

void menace_child_end(Child *child, double seconds) {
    if (!child->exists)
        return;
    HANDLE process = (HANDLE)child->process;
    CloseHandle((HANDLE)child->input);
    CloseHandle((HANDLE)child->output);
    if (WaitForSingleObject(process, (DWORD)(seconds * 1000)) != WAIT_OBJECT_0)
        TerminateProcess(process, 1);
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    snprintf(child->cause, sizeof child->cause, status > 255 ? "status 0x%lX" : "status %lu",
             status);
    CloseHandle(process);
    child->exists = false;
}

const char *menace_child_variable(const char *name, Buffer *room) {
    enum { MOST_LETTERS = 4096 };
    wchar_t *wide = widen(name), value[MOST_LETTERS];
    DWORD length = wide ? GetEnvironmentVariableW(wide, value, MOST_LETTERS) : 0;
    free(wide);
    return length && length < MOST_LETTERS && menace_buffer_reserve(room, 3 * MOST_LETTERS) &&
                   WideCharToMultiByte(CP_UTF8, 0, value, -1, (char *)room->data, 3 * MOST_LETTERS,
                                       NULL, NULL)
               ? (const char *)room->data
               : NULL;
}
#else
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

// The game's other children must not inherit an end, or the sidecar would live as long as they do.
static bool make_pipe(int ends[2]) {
#ifdef __APPLE__
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends, O_CLOEXEC) == 0;
#endif
}

// Returns an errno.
static int spawn_process(Child *child, const char *const *words, int input, int output) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    const int sources[] = {input, output, output};
    for (int i = 0; i < 3 && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, sources[i], i);
    pid_t process = 0;
    if (!error)
        error = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    child->process = process;
    return error;
}

static void close_file(int file) {
    if (file >= 0)
        close(file);
}

bool menace_child_start(Child *child, const char *const *words) {
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    bool piped =
        make_pipe(input) && make_pipe(output) && fcntl(output[0], F_SETFL, O_NONBLOCK) == 0;
    int error = piped ? spawn_process(child, words, input[0], output[1]) : errno;
    close_file(input[0]);
    close_file(output[1]);
    child->input = input[1];
    child->output = output[0];
    child->exists = !error;
    if (error) {
        close_file(input[1]);
        close_file(output[0]);
        snprintf(child->cause, sizeof child->cause, "%s", strerror(error));
    }
    return child->exists;
}

ptrdiff_t menace_child_read(Child *child, char *into, size_t room) {
    ptrdiff_t size = read((int)child->output, into, room);
    return size > 0 ? size : size < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

void menace_child_end(Child *child, double seconds) {
    enum { LOOK_EVERY_MS = 2 };
    if (!child->exists)
        return;
    pid_t process = (pid_t)child->process, found;
    close((int)child->input);
    close((int)child->output);
    int status = 0;
    for (int waited_ms = 0; (found = waitpid(process, &status, WNOHANG)) == 0;) {
        if (waited_ms >= seconds * 1000)
            kill(process, SIGKILL);
        poll(NULL, 0, LOOK_EVERY_MS);
        waited_ms += LOOK_EVERY_MS;
    }
    if (found < 0) // the game reaps its own children
        snprintf(child->cause, sizeof child->cause, "an unknown status");
    else if (WIFSIGNALED(status))
        snprintf(child->cause, sizeof child->cause, "signal %d", WTERMSIG(status));
    else
        snprintf(child->cause, sizeof child->cause, "status %d", WEXITSTATUS(status));
    child->exists = false;
}

const char *menace_child_variable(const char *name, Buffer *room) {
    (void)room;
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
#endif
