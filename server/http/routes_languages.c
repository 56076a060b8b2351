// Routes for the languages' catalogues.
#include "data/languages.h"
#include "http/routes.h"

bool routes_list_languages(Exchange *exchange, Error *err) {
    (void)err;
    exchange_give_json(exchange, 200,
                       json_pack("{so}", "languages", languages_list(&exchange->server->folder)));
    return true;
}

bool routes_get_language(Exchange *exchange, Error *err) {
    json_t *messages = languages_get(&exchange->server->folder, exchange->name, err);
    if (messages)
        exchange_give_json(exchange, 200, json_pack("{so}", "messages", messages));
    return messages;
}
