#include "core/language_choice.h"

#include <strings.h>

#include "common/text.h"
#include "core/message.h"
#include "core/sentences.h"

enum { MOST_OFFERED = 200 };

// A new map from each tag to whether its catalogue must come from the server.
static json_t *all_offered(const LanguageChoice *choice) {
    json_t *all = json_pack("{sb}", "en", false), *builtin = catalogue_list_builtin(), *each;
    size_t index;
    json_array_foreach (builtin, index, each)
        json_object_set_new(all, json_string_value(each), json_false());
    json_decref(builtin);
    json_array_foreach (choice->offered, index, each) {
        const char *tag = message_text(each, "tag");
        if (index < MOST_OFFERED && catalogue_is_tag(tag) &&
            (message_flag(each, "own") || !json_object_get(all, tag)))
            json_object_set_new(all, tag, json_true());
    }
    return all;
}

json_t *language_choice_list(const LanguageChoice *choice) {
    json_t *all = all_offered(choice), *tags = json_array(), *is_own;
    const char *tag;
    json_object_foreach (all, tag, is_own)
        json_array_append_new(tags, json_string(tag));
    json_decref(all);
    return tags;
}

// The very one that is wanted, or else the first of the same language, or else English.
static Label find_best(const LanguageChoice *choice, bool *is_own) {
    json_t *all = all_offered(choice), *own;
    const char *tag, *best = NULL;
    size_t length = strcspn(choice->wanted, "-");
    json_object_foreach (all, tag, own)
        if (strcasecmp(tag, choice->wanted) == 0 ||
            (!best && strcspn(tag, "-") == length && strncasecmp(tag, choice->wanted, length) == 0))
            best = tag;
    Label found = label("%s", best ? best : "en");
    *is_own = json_is_true(json_object_get(all, found.text));
    json_decref(all);
    return found;
}

// Numbers are written as in the user's own country, even where it has no catalogue to itself.
static void use(LanguageChoice *choice, const char *tag, bool is_own, json_t *messages) {
    language_use(messages ? choice->wanted : "en", messages);
    TEXT_COPY(choice->in_use, messages ? tag : "");
    choice->is_own = is_own;
    choice->changed = true;
}

static void settle(LanguageChoice *choice) {
    bool is_own;
    Label tag = find_best(choice, &is_own);
    request_free(&choice->fetching);
    choice->trouble = (Error){0};
    if (strcmp(tag.text, choice->in_use[0] ? choice->in_use : "en") == 0 &&
        is_own == choice->is_own)
        return;
    if (is_own)
        request_start(&choice->fetching, choice->network, &choice->server, "GET",
                      label("/languages/%s", tag.text).text, (Bytes){0});
    else
        use(choice, tag.text, false, catalogue_builtin(tag.text));
}

void language_choice_want(LanguageChoice *choice, const char *tag) {
    TEXT_COPY(choice->wanted, tag);
    settle(choice);
}

void language_choice_visit(LanguageChoice *choice, Network *network, const Link *link) {
    char last[LINK_BYTES], next[LINK_BYTES];
    if (!choice->wanted[0] || strcmp(link_root(&choice->server, last), link_root(link, next)) == 0)
        return;
    choice->network = network;
    choice->server = *link;
    choice->server.key[0] = '\0';
    request_start(&choice->listing, network, &choice->server, "GET", "/languages", (Bytes){0});
}

// After a failure the language stays as it is.
bool language_choice_poll(LanguageChoice *choice) {
    Error err;
    bool is_listed =
        request_poll_list(&choice->listing, "languages", &choice->offered, &err) == REQUEST_DONE;
    if (is_listed)
        settle(choice);
    json_t *answer;
    bool has_failed = request_poll_map(&choice->fetching, &answer, &err) == REQUEST_FAILED;
    if (has_failed)
        choice->trouble = err;
    json_t *messages = json_object_get(answer, "messages");
    bool is_fetched = json_is_object(messages), is_own;
    if (is_fetched)
        use(choice, find_best(choice, &is_own).text, true, json_incref(messages));
    json_decref(answer);
    return is_listed || is_fetched || has_failed;
}

void language_choice_free(LanguageChoice *choice) {
    request_free(&choice->listing);
    request_free(&choice->fetching);
    json_decref(choice->offered);
    *choice = (LanguageChoice){0};
}
