#include "daemon/web/hosts.h"

#include "base/text.h"

#include <string.h>
#include <uv.h>

enum { LONGEST_NAME = 255 };

// Drops the port, IPv6's brackets and a final dot. False if that is not all there is around it.
static bool bare_name(const char *host, char name[LONGEST_NAME + 1]) {
    bool bracketed = *host == '[';
    host += bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":");
    if (length > LONGEST_NAME || (bracketed && !host[length]))
        return false;
    const char *port = host + length + bracketed;
    length -= length && host[length - 1] == '.';
    memcpy(name, host, length);
    name[length] = 0;
    return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

static void add_name(Doc *hosts, const char *host) {
    char name[LONGEST_NAME + 1];
    bool bare_ipv6 = *host != '[' && strchr(host, ':') != strrchr(host, ':');
    doc_add_text(hosts, NULL, !bare_ipv6 && bare_name(host, name) ? name : host);
}

static void add_this_machine(Doc *hosts) {
    char name[UV_MAXHOSTNAMESIZE];
    size_t size = sizeof name;
    if (uv_os_gethostname(name, &size) == 0)
        add_name(hosts, name);
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++)
        if (uv_ip_name((struct sockaddr *)&interfaces[i].address, name, sizeof name) == 0)
            add_name(hosts, name);
    uv_free_interface_addresses(interfaces, count);
}

Doc *hosts_ours(Arena *arena, const char *bound, const Doc *allowed) {
    Doc *hosts = doc_new(arena, DOC_LIST);
    add_name(hosts, "localhost");
    add_name(hosts, "127.0.0.1");
    add_name(hosts, "::1");
    add_name(hosts, bound);
    if (strcmp(bound, "0.0.0.0") == 0 || strcmp(bound, "::") == 0)
        add_this_machine(hosts);
    DOC_EACH(name, allowed)
        add_name(hosts, name->text);
    return hosts;
}

bool hosts_include(const Doc *hosts, const char *header) {
    char name[LONGEST_NAME + 1];
    if (!bare_name(header, name) || !*name)
        return false;
    DOC_EACH(host, hosts) {
        if (text_same(host->text, name))
            return true;
    }
    return false;
}

bool hosts_same_origin(const char *origin, const char *host) {
    static const char *const schemes[] = {"http://", "https://"};
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++)
        if (strncmp(origin, schemes[i], strlen(schemes[i])) == 0)
            return text_same(origin + strlen(schemes[i]), host);
    return false;
}
