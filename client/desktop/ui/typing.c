#include "desktop/ui/typing.h"

#include <ctype.h>

#include "common/text.h"
#include "desktop/draw/typeset.h"

enum { MOST_UNDOS = 100 };

void typing_free(Typing *typing) {
    json_decref(typing->earlier);
    json_decref(typing->later);
    *typing = (Typing){0};
}

static size_t selection_start(const Typing *typing) {
    return MIN(typing->caret, typing->anchor);
}

static size_t selection_end(const Typing *typing) {
    return MAX(typing->caret, typing->anchor);
}

static void keep_version(const Typing *typing, json_t **versions) {
    if (!*versions)
        *versions = json_array();
    if (json_array_size(*versions) == MOST_UNDOS)
        json_array_remove(*versions, 0);
    json_array_append_new(*versions, json_pack("[sI]", typing->text, (json_int_t)typing->caret));
}

static void restore_version(Typing *typing, json_t *from, json_t **to) {
    size_t last = json_array_size(from) - 1;
    const json_t *version = json_array_get(from, last);
    if (!version)
        return;
    keep_version(typing, to);
    text_copy(typing->text, typing->capacity, json_string_value(json_array_get(version, 0)));
    typing->caret = typing->anchor = (size_t)json_integer_value(json_array_get(version, 1));
    json_array_remove(from, last);
}

// Every byte of a character beyond ASCII counts as a letter.
static bool is_letter(char byte) {
    return (unsigned char)byte > 127 || isalnum((unsigned char)byte) || byte == '\'';
}

// Replaces the selection with as much of the new text as fits. Tabs within it become a space, as
// do line breaks where there can be none, and other controls are left out.
static void replace(Typing *typing, const char *with, bool joins_last) {
    char *text = typing->text;
    size_t at = selection_start(typing), end = selection_end(typing);
    if (at == end && !with[0])
        return;
    if (!joins_last)
        keep_version(typing, &typing->earlier);
    json_array_clear(typing->later);
    memmove(text + at, text + end, strlen(text + end) + 1);
    int room = typing->most;
    for (size_t offset = 0; text[offset]; offset = utf8_next(text, offset))
        room--;
    typing->cut = false;
    for (size_t size; *with && !typing->cut; with += size) {
        char character[8] = " ";
        size_t breaks = strspn(with, "\r\n\t");
        size = breaks ? breaks : utf8_next(with, 0);
        if (!breaks)
            snprintf(character, sizeof character, "%.*s", (int)size, with);
        if (typing->has_lines && breaks && *with != '\t') {
            size = strncmp(with, "\r\n", 2) == 0 ? 2 : 1;
            character[0] = '\n';
        } else if (text_printable_length(character) != 1 || (breaks && (at == 0 || !with[size]))) {
            continue;
        }
        size_t length = strlen(character);
        typing->cut = room-- <= 0 || strlen(text) + length >= typing->capacity;
        if (typing->cut)
            break;
        memmove(text + at + length, text + at, strlen(text + at) + 1);
        for (const char *byte = character; *byte; byte++)
            text[at++] = *byte;
    }
    typing->caret = typing->anchor = at;
}

static void use_clipboard(Typing *typing, SDL_Keycode key) {
    size_t from = selection_start(typing), to = selection_end(typing);
    if (key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        replace(typing, pasted, false);
        SDL_free(pasted);
    } else if (from < to) {
        char *chosen = strndup(typing->text + from, to - from);
        SDL_SetClipboardText(chosen);
        free(chosen);
        if (key == SDLK_x)
            replace(typing, "", false);
    }
}

// Each goes over a run of letters, or of what lies between words.
static size_t run_start(const char *text, size_t at, bool letters) {
    while (at > 0 && is_letter(text[at - 1]) == letters)
        at--;
    return at;
}

static size_t run_end(const char *text, size_t at, bool letters) {
    while (text[at] && is_letter(text[at]) == letters)
        at++;
    return at;
}

void typing_select_word(Typing *typing) {
    typing->anchor = run_start(typing->text, typing->caret, true);
    typing->caret = run_end(typing->text, typing->caret, true);
}

// Returns false if the key is not one that moves the caret.
static bool move_caret(Typing *typing, SDL_Keycode key, bool by_word, bool selecting) {
    const char *text = typing->text;
    size_t at = typing->caret;
    bool collapses = !selecting && at != typing->anchor;
    if (key == SDLK_LEFT)
        at = by_word     ? run_start(text, run_start(text, at, false), true)
             : collapses ? selection_start(typing)
                         : utf8_previous(text, at);
    else if (key == SDLK_RIGHT)
        at = by_word     ? run_end(text, run_end(text, at, false), true)
             : collapses ? selection_end(typing)
                         : utf8_next(text, at);
    else if (key == SDLK_HOME || key == SDLK_END)
        at = key == SDLK_HOME ? 0 : strlen(text);
    else
        return false;
    typing->caret = at;
    if (!selecting)
        typing->anchor = at;
    return true;
}

static bool take_key(Typing *typing, const Input *input) {
    SDL_Keycode key = input->key;
    if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
        if (typing->caret == typing->anchor)
            move_caret(typing, key == SDLK_DELETE ? SDLK_RIGHT : SDLK_LEFT, input->control, true);
        replace(typing, "", false);
    } else if (typing->has_lines && (key == SDLK_RETURN || key == SDLK_KP_ENTER)) {
        replace(typing, "\n", false);
    } else if (input->control && key == SDLK_a) {
        typing->anchor = 0;
        typing->caret = strlen(typing->text);
    } else if (input->control && (key == SDLK_c || key == SDLK_x || key == SDLK_v)) {
        use_clipboard(typing, key);
    } else if (input->control && key == SDLK_z && !input->shift) {
        restore_version(typing, typing->earlier, &typing->later);
    } else if (input->control && (key == SDLK_z || key == SDLK_y)) {
        restore_version(typing, typing->later, &typing->earlier);
    } else {
        return move_caret(typing, key, input->control, input->shift);
    }
    return true;
}

bool typing_take(Typing *typing, const Input *input) {
    if (input->kind == INPUT_TEXT) {
        replace(typing, input->text, typing->in_word && typing->caret == typing->anchor);
        typing->in_word = is_letter(input->text[0]);
        return true;
    }
    bool taken = input->kind == INPUT_KEY && take_key(typing, input);
    typing->in_word &= !taken && input->kind != INPUT_PRESS;
    return taken;
}
