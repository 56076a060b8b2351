#include "stand_in.h"

#include "support/test.h"

static json_t *parse_fields(const char *fields) {
    Label text = label("{%s}", fields);
    for (char *quote = text.text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *map = json_loads(text.text, 0, NULL);
    ck_assert_msg(map, "%s is not JSON", text.text);
    return map;
}

void stand_in_start(StandIn *it, const char *role) {
    *it = (StandIn){
        .now = 100, .encoder = frame_encoder_new(DEFAULT_WORLD_SIZE), .epoch = 3, .answered = 1};
    it->scene.settings = settings_initial(FIRST_MODEL);
    scene_resize(&it->scene, 1);
    it->scene.animals[0] = (AnimalState){1, 1, {100 * SUBPIXELS, 100 * SUBPIXELS}};
    it->session = session_new(fake_transport(&it->server), &(Link){0}, "Ada", "");
    stand_in_wait(it, 0);
    fake_event(&it->server, CHANNEL_OPENED, (Bytes){0});
    fake_say(&it->server, fake_welcome(DEFAULT_WORLD_SIZE, role), NULL);
    stand_in_say(it, "'type':'timeline','branch':1,'branches':[{'id':1}]");
    stand_in_frame(it, 0, "'key':true");
    ck_assert(it->session->ready);
}

void stand_in_finish(StandIn *it) {
    session_free(it->session);
    fake_free(&it->server);
    scene_free(&it->scene);
    frame_encoder_free(it->encoder);
}

void stand_in_wait(StandIn *it, double seconds) {
    session_poll(it->session, it->now += seconds);
}

// `more` is the sections that follow the scene's.
static void send_frame(StandIn *it, const Scene *scene, int ticks, const char *fields, Bytes more) {
    it->tick += ticks;
    json_t *frame = json_pack("{ss si si si si si}", "type", "frame", "branch", 1, "tick", it->tick,
                              "head", it->tick, "epoch", it->epoch, "speed", 1);
    json_object_update_new(frame, parse_fields(fields));
    if (message_flag(frame, "key"))
        frame_encoder_restart(it->encoder);
    Buffer data = {0};
    frame_encode(it->encoder, scene, ticks, false, &data);
    buffer_put(&data, more.data, more.size);
    fake_say(&it->server, frame, &(Bytes){data.data, data.size});
    buffer_free(&data);
    stand_in_wait(it, 0);
}

void stand_in_frame(StandIn *it, int ticks, const char *fields) {
    send_frame(it, &it->scene, ticks, fields, (Bytes){0});
}

void stand_in_sample(StandIn *it, int ticks, int level, const char *fields) {
    int population[MAX_SPECIES] = {0};
    for (int i = 0; i < it->scene.count; i++)
        population[it->scene.animals[i].species]++;
    Buffer more = {0}, body = {0};
    overview_write_census(0, population, &body);
    section_end(&more, SECTION_CENSUS, &body);
    if (level != ABSENT) {
        overview_write_herds(&it->scene, DEFAULT_WORLD_SIZE, it->tick + ticks, population,
                             regions_all(DEFAULT_WORLD_SIZE), level, &body);
        section_end(&more, SECTION_HERDS, &body);
    }
    send_frame(it, &(Scene){.settings = it->scene.settings}, ticks, fields, buffer_bytes(&more));
    buffer_free(&more);
}

void stand_in_say(StandIn *it, const char *fields) {
    fake_say(&it->server, parse_fields(fields), NULL);
    stand_in_wait(it, 0);
}

void stand_in_answer(StandIn *it, const char *code) {
    for (size_t waiting = json_array_size(it->server.heard); it->answered < waiting;) {
        const json_t *command = fake_heard(&it->server, (int)it->answered++);
        stand_in_say(it, label("'type':'%s','id':%d,'code':'%s','message':'No room.'",
                               code ? "error" : "ack", (int)message_whole(command, "id"),
                               code ? code : "")
                             .text);
    }
}

int stand_in_count(const StandIn *it) {
    return (int)json_array_size(it->server.heard) - 1;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the test's own text.
static bool same(const json_t *a, const json_t *b) {
    for (size_t i = 0; i < json_array_size(a); i++)
        if (!same(json_array_get(a, i), json_array_get(b, i)))
            return false;
    if (json_is_array(a))
        return json_array_size(a) == json_array_size(b);
    return json_is_number(a) && json_is_number(b) ? json_number_value(a) == json_number_value(b)
                                                  : json_equal(a, b);
}

void stand_in_expect(const StandIn *it, int index, const char *fields) {
    json_t *wanted = parse_fields(fields),
           *command = fake_heard(&it->server, index < 0 ? index : index + 1), *value;
    char *text = json_dumps(command, 0);
    const char *key;
    json_object_foreach (wanted, key, value) {
        const json_t *sent = json_object_get(command, key);
        ck_assert_msg(json_is_null(value) ? !sent : same(value, sent), "%s lacks %s", text, fields);
    }
    free(text);
    json_decref(wanted);
}
