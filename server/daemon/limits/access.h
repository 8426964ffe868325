// Who may come in: the tokens of --token-file, and the keys by which a client comes back.
// Secrets are compared in constant time, and never appear in an error.
#pragma once

#include "api/schema.h"

enum { ACCESS_KEY_LETTERS = 32, ACCESS_MAX_KEYS = 4096, ACCESS_MAX_TOKEN_BYTES = 256 };

// Padded with zeroes, so that comparing does not depend on its length.
typedef struct {
    char text[ACCESS_MAX_TOKEN_BYTES + 1];
    Role role;
} Token;

typedef struct {
    char key[ACCESS_KEY_LETTERS + 1];
    uint32_t client;
    Role role; // a lesser one cannot use its key
    bool connected;
    bool has_acted; // the world knows of this client
} Identity;

// Zero to start.
typedef struct {
    LIST(Token) tokens;
    LIST(Identity) identities; // oldest first
} Access;

// `TOKEN [ROLE]` on each line. Blank lines, and those that start with '#', are passed over.
bool access_read_tokens(Access *access, const char *path, Error *error);
// Adds a random token, with the role of admin.
bool access_make_token(Access *access, Error *error);
bool access_needs_token(const Access *access);
// Sets `role` only if it does.
bool access_accepts(const Access *access, const char *token, Role *role);

// Each result is valid until the next access_add, and is NULL if there is none.
Identity *access_by_key(const Access *access, const char *key);
Identity *access_by_client(const Access *access, uint32_t client);
// Makes a random key. Past ACCESS_MAX_KEYS, one that is not connected is forgotten.
Identity *access_add(Access *access, uint32_t client);
void access_free(Access *access);
