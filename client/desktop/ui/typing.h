// Editing UTF-8 with the keyboard: the caret, the selection, the clipboard and undoing.
#pragma once

#include <jansson.h>

#include "desktop/ui/input.h"

// Borrows the text, and owns its earlier and later versions. Starts as {0}.
typedef struct {
    char *text;
    size_t capacity;
    int most; // Characters.
    size_t caret, anchor;
    bool has_lines; // Whether it may have line breaks.
    bool cut;       // Whether the last thing typed or pasted did not all fit.
    bool in_word;   // Whether the last change typed a letter, so that the next joins it in an undo.
    json_t *earlier, *later;
} Typing;

void typing_free(Typing *typing); // Leaves it as {0}.

// Returns whether the input was one that edits.
bool typing_take(Typing *typing, const Input *input);

void typing_select_word(Typing *typing); // The one at the caret.
