#include "link.h"
#include "local_link.h"

#include <stdio.h>
#include <string.h>

enum { LINK_READ_BYTES = 1 << 20, LINK_MAX_UNSENT_BYTES = 128 << 20 };

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif

typedef SOCKET Socket;
typedef int SocketSize;
#define close_socket closesocket

static bool start_sockets(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

static void stop_sockets(void) {
    WSACleanup();
}

static int socket_error(void) {
    int error = WSAGetLastError();
    return error == WSAEWOULDBLOCK || error == WSAEINTR ? 0 : error;
}

static const char *explain(Link *link, int error) {
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    wchar_t text[sizeof link->cause];
    if (!FormatMessageW(flags, NULL, (DWORD)error, 0, text, sizeof text / sizeof *text, NULL) ||
        !WideCharToMultiByte(CP_UTF8, 0, text, -1, link->cause, sizeof link->cause, NULL, NULL))
        snprintf(link->cause, sizeof link->cause, "socket error %d", error);
    return link->cause;
}

static bool never_block(Socket handle) {
    u_long on = 1;
    return ioctlsocket(handle, FIONBIO, &on) == 0;
}

static bool await_socket(const Link *link, bool writing, int ms) {
    if (!link->exists) {
        Sleep((DWORD)ms);
        return false;
    }
    WSAPOLLFD watched = {link->socket, (SHORT)(POLLIN | (writing ? POLLOUT : 0)), 0};
    return WSAPoll(&watched, 1, ms) > 0;
}

double menace_link_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}
#else
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

typedef int Socket;
typedef size_t SocketSize;
#define close_socket close
#define INVALID_SOCKET (-1)

static bool start_sockets(void) {
    return true;
}

static void stop_sockets(void) {}

// 0 if the call only has to be made again later.
static int socket_error(void) {
    return errno == EWOULDBLOCK || errno == EINPROGRESS || errno == EINTR ? 0 : errno;
}

static const char *explain(Link *link, int error) {
    snprintf(link->cause, sizeof link->cause, "%s", strerror(error));
    return link->cause;
}

static bool never_block(Socket handle) {
    return fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 && fcntl(handle, F_SETFL, O_NONBLOCK) == 0;
}

static bool await_socket(const Link *link, bool writing, int ms) {
    struct pollfd watch = {(Socket)link->socket, writing ? POLLIN | POLLOUT : POLLIN, 0};
    return poll(&watch, link->exists, ms) > 0;
}

double menace_link_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

const char *menace_link_resolve(Link *link, const char *host, int port) {
    link->started = start_sockets();
    if (!link->started)
        return "sockets are not available";
    if (port < 1 || port > UINT16_MAX)
        return "a port is from 1 to 65535";
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (getaddrinfo(host, service, &hints, &link->addresses) != 0)
        return "cannot find that host";
    // Start at IPv4, because that is where a server listens unless told.
    for (const struct addrinfo *at = link->addresses; at && at->ai_family != AF_INET;
         at = at->ai_next)
        link->attempt++;
    return NULL;
}

static void switch_on(Socket handle, int level, int option) {
    int on = 1;
    setsockopt(handle, level, option, (const char *)&on, sizeof on);
}

const char *menace_link_connect(Link *link) {
    if (link->local)
        return NULL;
    const struct addrinfo *address = link->addresses;
    unsigned count = 1;
    for (const struct addrinfo *at = address->ai_next; at; at = at->ai_next)
        count++;
    for (unsigned skip = link->attempt % count; skip > 0 && address->ai_next; skip--)
        address = address->ai_next;
    Socket handle = socket(address->ai_family, SOCK_STREAM, 0);
    if (handle == INVALID_SOCKET)
        return explain(link, socket_error());
    link->socket = (uintptr_t)handle;
    link->exists = true;
    switch_on(handle, IPPROTO_TCP, TCP_NODELAY);
    switch_on(handle, SOL_SOCKET, SO_KEEPALIVE);
#ifdef SO_NOSIGPIPE
    switch_on(handle, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    if (!never_block(handle) ||
        (connect(handle, address->ai_addr, (socklen_t)address->ai_addrlen) != 0 && socket_error()))
        return explain(link, socket_error());
    return NULL;
}

void menace_link_flush(Link *link) {
    if (link->local)
        menace_local_link_flush(link);
    if (!link->established || !link->unsent.size)
        return;
    ptrdiff_t sent = send((Socket)link->socket, (const char *)link->unsent.data,
                          (SocketSize)link->unsent.size, MSG_NOSIGNAL);
    if (sent > 0)
        menace_buffer_remove(&link->unsent, 0, (size_t)sent);
}

const char *menace_link_receive(Link *link) {
    if (link->local)
        return menace_local_link_receive(link);
    Socket handle = (Socket)link->socket;
    if (link->unsent.size > LINK_MAX_UNSENT_BYTES)
        return "the server is not reading";
    if (!link->established) {
        if (!await_socket(link, true, 0))
            return NULL;
        int error = 0;
        socklen_t size = sizeof error;
        getsockopt(handle, SOL_SOCKET, SO_ERROR, (char *)&error, &size);
        if (error)
            return explain(link, error);
        link->established = true;
    }
    menace_link_flush(link);
    Buffer *into = &link->received;
    if (!menace_buffer_reserve(into, LINK_READ_BYTES))
        return "out of memory";
    ptrdiff_t got = recv(handle, (char *)into->data + into->size, LINK_READ_BYTES, 0);
    if (got < 0)
        return socket_error() ? explain(link, socket_error()) : NULL;
    into->size += (size_t)got;
    return got ? NULL : "the server closed the connection";
}

void menace_link_wait(Link *link, double seconds) {
    if (link->local)
        link->library.wait(link->local, seconds);
    else
        await_socket(link, link->unsent.size > 0, (int)(seconds * 1000 + 0.999));
}

void menace_link_close(Link *link) {
    if (link->local)
        link->library.close(link->local);
    else if (link->exists)
        close_socket((Socket)link->socket);
    link->local = NULL;
    link->exists = link->established = false;
    link->unsent.size = link->received.size = 0;
}

void menace_link_free(Link *link) {
    menace_link_flush(link);
    menace_link_close(link);
    if (link->addresses)
        freeaddrinfo(link->addresses);
    if (link->started)
        stop_sockets();
    menace_buffer_free(&link->unsent);
    menace_buffer_free(&link->received);
}
