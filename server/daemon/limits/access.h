// Who may come in: the tokens of --token-file, and the keys by which a client comes back.
// Secrets are compared in constant time, and never appear in an error.
#pragma once

#include "api/peer.h"
#include "api/schema.h"
#include "daemon/limits/quota.h"
#include "session/format/client_key.h"

enum { ACCESS_KEY_LETTERS = 32, ACCESS_MAX_TOKEN_BYTES = 256 };

// Padded with zeroes, so that comparing does not depend on its length.
typedef struct {
    char text[ACCESS_MAX_TOKEN_BYTES + 1];
    Role role;
    Quota quota;
} Token;

typedef struct {
    char key[ACCESS_KEY_LETTERS + 1]; // empty for a client of a resumed session, until it is back
    ClientKey kept;                   // a token of a lesser role cannot use its key
    bool connected;
    bool has_acted;    // the world knows of this client
    EventsTold events; // when it went
} Identity;

// Set `limits`, and zero the rest, to start.
typedef struct {
    QuotaLimits limits; // of a token that gives none of its own
    LIST(Token) tokens;
    LIST(Identity) identities; // oldest first
} Access;

// `TOKEN [ROLE] [agents=N] [calls=N] [events=KIB]` on each line. Blank lines, and those that start
// with '#', are passed over.
bool access_read_tokens(Access *access, const char *path, Error *error);
// Adds a random token, with the role of admin.
bool access_make_token(Access *access, Error *error);
bool access_needs_token(const Access *access);
// NULL if it is none of them.
Token *access_token(const Access *access, const char *text);

// Each result is valid until the next access_add, and is NULL if there is none.
Identity *access_by_key(const Access *access, const char *key);
Identity *access_by_client(const Access *access, uint32_t client);
// Makes a random key. Past CLIENT_KEYS_KEPT, one that is not connected is forgotten.
Identity *access_add(Access *access, uint32_t client);
// A client of the session that is being resumed.
void access_restore(Access *access, const ClientKey *key);
void access_free(Access *access);
