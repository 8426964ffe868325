#include "daemon/limits/access.h"

#include "base/text.h"
#include "platform/file.h"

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

static bool read_line(Access *access, Arena *arena, const char *line, Where where, Error *error) {
    const char *secret = next_word(arena, &line);
    const char *role = next_word(arena, &line);
    if (!*secret)
        return true;
    Token token = {.role = *role ? role_named(role) : ROLE_ADMIN};
    if (token.role == ROLES || role_named(secret) != ROLES || *next_word(arena, &line))
        return error_at(error, where,
                        "expected a token with no spaces, and then nothing or its role: observer, "
                        "game or admin");
    if (strlen(secret) > ACCESS_MAX_TOKEN_BYTES)
        return error_at(error, where, "a token may have at most %d bytes", ACCESS_MAX_TOKEN_BYTES);
    if (access->tokens.count == MAX_TOKENS)
        return error_at(error, where, "there may be at most %d tokens", MAX_TOKENS);
    Role earlier = token.role;
    if (access_accepts(access, secret, &earlier) && earlier != token.role)
        return error_at(error, where, "an earlier line gives this token another role");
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

static bool make_secret(char text[ACCESS_KEY_LETTERS + 1]) {
    uint8_t random[ACCESS_KEY_LETTERS / 2];
    if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0)
        return false;
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(text + 2 * i, 3, "%02x", random[i]);
    return true;
}

bool access_make_token(Access *access, Error *error) {
    Token token = {.role = ROLE_ADMIN};
    if (!make_secret(token.text))
        return error_set(error, "cannot make a token: the system gives no random numbers");
    LIST_PUSH(access->tokens, token);
    return true;
}

bool access_needs_token(const Access *access) {
    return access->tokens.count > 0;
}

bool access_accepts(const Access *access, const char *token, Role *role) {
    Token offered = {0};
    if (strlen(token) > ACCESS_MAX_TOKEN_BYTES)
        return false;
    memcpy(offered.text, token, strlen(token));
    bool accepted = false;
    for (size_t i = 0; i < access->tokens.count; i++) {
        bool same = same_secret(access->tokens.items[i].text, offered.text, sizeof offered.text);
        *role = same ? access->tokens.items[i].role : *role;
        accepted |= same;
    }
    return accepted;
}

Identity *access_by_key(const Access *access, const char *key) {
    if (strlen(key) != ACCESS_KEY_LETTERS)
        return NULL;
    for (size_t i = 0; i < access->identities.count; i++)
        if (same_secret(access->identities.items[i].key, key, ACCESS_KEY_LETTERS))
            return &access->identities.items[i];
    return NULL;
}

Identity *access_by_client(const Access *access, uint32_t client) {
    for (size_t i = 0; i < access->identities.count; i++)
        if (access->identities.items[i].client == client)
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
    Identity identity = {.client = client};
    if (!make_secret(identity.key))
        return NULL;
    if (access->identities.count >= ACCESS_MAX_KEYS)
        forget_one(access);
    LIST_PUSH(access->identities, identity);
    return &access->identities.items[access->identities.count - 1];
}

void access_free(Access *access) {
    LIST_FREE(access->tokens);
    LIST_FREE(access->identities);
}
