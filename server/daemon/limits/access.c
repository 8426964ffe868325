#include "daemon/limits/access.h"

#include "base/text.h"
#include "platform/file.h"

#include <libwebsockets.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

enum { TOKEN_FILE_MAX_BYTES = 64 << 10, MAX_TOKENS = 1024 };

static bool same_secret(const char *a, const char *b, size_t size) {
    volatile unsigned difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= (unsigned char)(a[i] ^ b[i]);
    return difference == 0;
}

// Moves past the next word of the line, and gives it; "" at the end, or at a comment.
static const char *next_word(Arena *arena, const char **line) {
    *line += strspn(*line, " \t");
    size_t length = **line == '#' ? 0 : strcspn(*line, " \t\n");
    *line += length;
    return arena_copy(arena, *line - length, length);
}

// ROLES if the word is none.
static Role role_named(const char *word) {
    Role role = 0;
    while (role < ROLES && !text_same(word, schema_role_names[role]))
        role++;
    return role;
}

// `NAME=NUMBER`.
static bool read_limit(QuotaLimits *limits, const char *word, Arena *arena, Where where,
                       Error *error) {
    const char *name = arena_copy(arena, word, strcspn(word, "=")), *number = word + strlen(name);
    double *limit = text_same(name, "agents")   ? &limits->agents
                    : text_same(name, "calls")  ? &limits->calls_per_s
                    : text_same(name, "events") ? &limits->event_bytes_per_s
                                                : NULL;
    // The word is not shown, since it may be the second half of a token.
    if (!limit || !*number++)
        return error_at(error, where,
                        "expected a token with no spaces, then perhaps its role (observer, game or "
                        "admin), then perhaps agents=N, calls=N and events=KIB");
    bool digits = *number && !number[strspn(number, "0123456789")] && strlen(number) < 12;
    *limit = digits ? strtod(number, NULL) * (limit == &limits->event_bytes_per_s ? 1024 : 1) : -1;
    return *limit >= (limit != &limits->agents) ||
           error_at(error, where, "`%s` must be a whole number%s, with no spaces round its =", name,
                    limit == &limits->agents ? "" : " above zero");
}

static bool is_same_token(const Token *a, const Token *b) {
    const QuotaLimits *x = &a->quota.limits, *y = &b->quota.limits;
    return a->role == b->role && x->agents == y->agents && x->calls_per_s == y->calls_per_s &&
           x->event_bytes_per_s == y->event_bytes_per_s;
}

static bool read_line(Access *access, Arena *arena, const char *line, Where where, Error *error) {
    const char *secret = next_word(arena, &line), *word = next_word(arena, &line);
    if (!*secret)
        return true;
    if (role_named(secret) != ROLES)
        return error_at(error, where, "expected a token with no spaces, and its role after it");
    Token token = {.role = ROLE_ADMIN, .quota = {access->limits}};
    if (role_named(word) != ROLES) {
        token.role = role_named(word);
        word = next_word(arena, &line);
    }
    for (; *word; word = next_word(arena, &line))
        if (!read_limit(&token.quota.limits, word, arena, where, error))
            return false;
    if (strlen(secret) > ACCESS_MAX_TOKEN_BYTES)
        return error_at(error, where, "a token may have at most %d bytes", ACCESS_MAX_TOKEN_BYTES);
    if (access->tokens.count == MAX_TOKENS)
        return error_at(error, where, "there may be at most %d tokens", MAX_TOKENS);
    const Token *earlier = access_token(access, secret);
    if (earlier && !is_same_token(earlier, &token))
        return error_at(error, where, "an earlier line gives this token another role or quota");
    memcpy(token.text, secret, strlen(secret));
    LIST_PUSH(access->tokens, token);
    return true;
}

bool access_read_tokens(Access *access, const char *path, Error *error) {
    Arena arena = {0};
    Span bytes;
    const char *line = file_read(&arena, path, TOKEN_FILE_MAX_BYTES, &bytes, error)
                           ? text_read(&arena, bytes, path, error)
                           : NULL;
    bool good = line;
    for (Where where = {path, 1, 1}; good && *line; where.line++) {
        good = read_line(access, &arena, line, where, error);
        line += strcspn(line, "\n");
        line += *line != 0;
    }
    arena_free(&arena);
    return good && (access->tokens.count || error_set(error, "%s has no token in it", path));
}

static void write_hex(const uint8_t *bytes, size_t size, char *text) {
    for (size_t i = 0; i < size; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}

static bool make_secret(char text[ACCESS_KEY_LETTERS + 1]) {
    uint8_t random[ACCESS_KEY_LETTERS / 2];
    if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0)
        return false;
    write_hex(random, sizeof random, text);
    return true;
}

bool access_make_token(Access *access, Error *error) {
    Token token = {.role = ROLE_ADMIN, .quota = {access->limits}};
    if (!make_secret(token.text))
        return error_set(error, "cannot make a token: the system gives no random numbers");
    LIST_PUSH(access->tokens, token);
    return true;
}

bool access_needs_token(const Access *access) {
    return access->tokens.count > 0;
}

Token *access_token(const Access *access, const char *text) {
    Token offered = {0}, *found = NULL;
    if (strlen(text) > ACCESS_MAX_TOKEN_BYTES)
        return NULL;
    memcpy(offered.text, text, strlen(text));
    for (size_t i = 0; i < access->tokens.count; i++)
        if (same_secret(access->tokens.items[i].text, offered.text, sizeof offered.text))
            found = &access->tokens.items[i];
    return found;
}

static void digest_of(const char *key, char digest[CLIENT_KEY_DIGEST_LETTERS + 1]) {
    uint8_t bytes[CLIENT_KEY_DIGEST_LETTERS / 2];
    lws_SHA1((const uint8_t *)key, ACCESS_KEY_LETTERS, bytes);
    write_hex(bytes, sizeof bytes, digest);
}

Identity *access_by_key(const Access *access, const char *key) {
    if (strlen(key) != ACCESS_KEY_LETTERS)
        return NULL;
    char digest[CLIENT_KEY_DIGEST_LETTERS + 1];
    digest_of(key, digest);
    for (size_t i = 0; i < access->identities.count; i++)
        if (same_secret(access->identities.items[i].kept.digest, digest, sizeof digest))
            return &access->identities.items[i];
    return NULL;
}

Identity *access_by_client(const Access *access, uint32_t client) {
    for (size_t i = 0; i < access->identities.count; i++)
        if (access->identities.items[i].kept.client == client)
            return &access->identities.items[i];
    return NULL;
}

// The oldest that is not connected, preferring one that has nothing to come back to.
static void forget_one(Access *access) {
    Identity *all = access->identities.items;
    size_t count = access->identities.count, chosen = count;
    for (size_t i = 0; i < count; i++)
        if (!all[i].connected && (chosen == count || (all[chosen].has_acted && !all[i].has_acted)))
            chosen = i;
    if (chosen == count)
        return;
    memmove(&all[chosen], &all[chosen + 1], (count - chosen - 1) * sizeof *all);
    access->identities.count--;
}

Identity *access_add(Access *access, uint32_t client) {
    Identity identity = {.kept.client = client};
    if (!make_secret(identity.key))
        return NULL;
    digest_of(identity.key, identity.kept.digest);
    if (access->identities.count >= CLIENT_KEYS_KEPT)
        forget_one(access);
    LIST_PUSH(access->identities, identity);
    return &access->identities.items[access->identities.count - 1];
}

void access_restore(Access *access, const ClientKey *key) {
    LIST_PUSH(access->identities, (Identity){.kept = *key, .has_acted = true});
}

void access_free(Access *access) {
    LIST_FREE(access->tokens);
    LIST_FREE(access->identities);
}
