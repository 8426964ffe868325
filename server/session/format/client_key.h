// What a session keeps of the key that `hello` gave a client, so that it still works after
// --resume.
#pragma once

#include <stdint.h>

enum { CLIENT_KEY_DIGEST_LETTERS = 40, CLIENT_KEYS_KEPT = 4096 };

typedef struct {
    uint32_t client, role;
    char digest[CLIENT_KEY_DIGEST_LETTERS + 1]; // SHA-1 in hex: a session is no place for a secret
} ClientKey;
