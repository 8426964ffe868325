// Interned text. A world's table is filled while it loads and only read afterwards, so state can
// hold a Name in place of a pointer, and a save can write it out as text. Letter case counts.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint32_t Name;
enum { NAME_NONE = 0 }; // the empty text

typedef struct Names Names;

Names *names_new(void);
void names_free(Names *names);
Name names_intern(Names *names, const char *text);
// NAME_NONE if it was never interned.
Name names_find(const Names *names, const char *text);
// Lives as long as the table. "" for a Name that is not in it.
const char *names_text(const Names *names, Name name);
// Every Name is below this.
uint32_t names_count(const Names *names);
