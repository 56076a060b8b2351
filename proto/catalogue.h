// A language's gettext catalogue: see docs/languages.md.
#pragma once

#include <jansson.h>

#include "common/bytes.h"

enum { LANGUAGE_BYTES = 24, MAX_CATALOGUE_BYTES = 4 << 20, MAX_PLURAL_FORMS = 6 };

#define CATALOGUE_EXTENSION ".po"
#define CONTEXT_MARK "\x04" // Between a message's context and its English, as in gettext.

// Whether this has the form of a language's tag, such as "es" or "pt-BR".
bool catalogue_is_tag(const char *text);

// The same, but "pt_BR" will do. It is written to `tag` in the usual form.
bool catalogue_tidy_tag(Bytes given, char tag[LANGUAGE_BYTES]);

// The tag in a file's name, such as "pt_BR.po", if that is a catalogue's.
bool catalogue_tag_of(const char *file, char tag[LANGUAGE_BYTES]);

// Reads a .po file's text, which must be UTF-8, into a new map from each English message to its
// translation, or to a list of its plural forms. Those that are empty or fuzzy are left out.
// libgettextpo does not suit a server: it reads only from a path, keeps its state in globals, and
// cannot return from a file with many faults.
json_t *catalogue_read(const char *text, Error *err);

json_t *catalogue_list_builtin(void);          // A new list of tags.
json_t *catalogue_builtin(const char *wanted); // A new map, or NULL.
