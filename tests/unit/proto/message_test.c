#include <string.h>

#include "common/memory.h"
#include "common/typed.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/pack.h"
#include "proto/typed_json.h"
#include "support/test.h"

#define BYTES(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

// The text has ' for ".
static json_t *parse(const char *text) {
    char *copy = memory_copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    free(copy);
    ck_assert_msg(value, "%s is not JSON", text);
    return value;
}

static const char *const bad_commands[][2] = {
    {"[]", "\"cmd\""},
    {"{'cmd':'dance'}", "\"dance\""},
    {"{'cmd':7}", "\"cmd\" must be text"},
    {"{'cmd':'pause','colour':1}", "no field \"colour\""},
    {"{'cmd':'pause','CMD':'play'}", "\"CMD\""},
    {"{'cmd':'spawn','species':'sheep','x':1}", "needs \"y\""},
    {"{'cmd':'spawn','species':7,'x':1,'y':1}", "\"species\" must be text"},
    {"{'cmd':'spawn','species':'sheep\\u0000x','x':1,'y':1}", "\"species\""},
    {"{'cmd':'spawn','species':'sheep','x':'1','y':1}", "\"x\" must be a finite number"},
    {"{'cmd':'spawn','species':'sheep','x':null,'y':1}", "needs \"x\""},
    {"{'cmd':'spawn','species':'sheep','x':1,'X':2,'y':1}", "\"X\" is given twice"},
    {"{'cmd':'spawn','species':'sheep','x':1,'y':1e300}", "\"y\" must be from 0 to 4096"},
    {"{'cmd':'scatter','species':'fox','count':1.5}", "\"count\" must be a whole number"},
    {"{'cmd':'scatter','species':'fox','count':0}", "\"count\" must be from 1"},
    {"{'cmd':'scatter','species':'fox','branch':1}", "\"branch\" must be true or false"},
    {"{'cmd':'erase','size':1,'points':[]}", "\"points\" must be a list"},
    {"{'cmd':'erase','size':1,'points':[[1,2],[3]]}", "item 2 of \"points\""},
    {"{'cmd':'erase','size':1,'points':[[1,true]]}", "item 1 of \"points\": \"y\""},
    {"{'cmd':'erase','points':[[1,2]],'size':201}", "\"size\" must be from 0 to 200"},
    {"{'cmd':'play','speed':3}", "\"speed\" must be -4, -1, 1, 2 or 4"},
    {"{'cmd':'play','speed':0}", "\"speed\""},
    {"{'cmd':'play','speed':-2}", "\"speed\""},
    {"{'cmd':'hello','name':'a\\nb'}", "\"name\" must be text, with no control"},
    {"{'cmd':'name_branch','branch':1,'name':'   '}", "\"name\" must have 1 to 40"},
    {"{'cmd':'name_branch','branch':1,'name':'\u200b \u3164'}", "\"name\" must have 1 to 40"},
};

START_TEST(a_bad_command_is_refused_by_its_field) {
    json_t *map = parse(bad_commands[_i][0]);
    Command command;
    Error err;
    bool read = command_from_map(map, &command, &err);
    ck_assert_msg(!read, "%s was accepted", bad_commands[_i][0]);
    ck_assert_msg(strcasestr(err.message, bad_commands[_i][1]), "%s", err.message);
    ck_assert_int_eq(err.code, ERROR_INVALID);
    json_decref(map);
}

START_TEST(case_and_the_kind_of_number_do_not_matter) {
    json_t *map =
        parse("{'Cmd':'SPAWN','id':3,'Species':'Fox','X':10,'y':2.5,'count':4.0,'radius':null}");
    Command command;
    Error err;
    ck_ok(command_from_map(map, &command, &err));
    ck_assert(command.kind == CMD_SPAWN && strcmp(command.species, "fox") == 0 &&
              command.count == 4);
    ck_assert(command.x == 10 && command.y == 2.5F && isnan(command.radius));
    ck_assert(command.epoch == ABSENT && !command.fork);
    json_decref(map);
}

static json_t *any_value(const Field *field, Random *random) {
    float number = random_between(random, (float)field->min, (float)fmin(field->max, 1e6));
    switch (field->type) {
    case FIELD_NUMBER:
        return json_real(number);
    case FIELD_INTEGER:
        return json_integer((json_int_t)ceilf(number));
    case FIELD_SPEED:
        return json_integer(number < 0 ? -1 : 4);
    case FIELD_WORD:
        return json_string(
            vocabulary_word(field->words, (int)random_below(random, (uint32_t)field->words->count))
                ->name);
    case FIELD_SPECIES:
        return json_string("snow-hare");
    case FIELD_COLOUR:
        return json_sprintf("#%06x", (unsigned)number);
    case FIELD_FLAG:
        return json_true();
    case FIELD_SWITCH:
        return json_boolean(number < 0.5);
    case FIELD_TEXT:
        return json_string("Ζωή <b>'羊'</b>");
    case FIELD_BYTES:
        return json_string("AP/+gA==");
    default:
        return json_pack("[[ff][ff]]", number, 0.5, 7.0, number);
    }
}

START_TEST(every_command_survives_both_forms) {
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        json_t *map = json_pack("{ss}", "cmd", command_info[_i].word.name);
        for (const Field *field = command_info[_i].fields; field->name; field++)
            if (field->need != FIELD_OPTIONAL || random_below(&random, 2))
                json_object_set_new(map, field->name, any_value(field, &random));

        Buffer packed = {0};
        Command command;
        Error err;
        pack_message(map, NULL, &packed);
        json_t *unpacked = unpack_message(buffer_bytes(&packed), NULL, &err);
        ck_ok(unpacked && command_from_map(unpacked, &command, &err));
        json_t *written = command_to_map(&command);
        ck_assert(json_equal(written, map));
        json_decref(written);
        json_decref(unpacked);
        json_decref(map);
        command_free(&command);
        buffer_free(&packed);
    }
}

START_TEST(a_message_carries_binary_data) {
    json_t *map = parse("{'type':'frame','n':[-1,4294967296,0.1,null,false,''],'m':{}}");
    Buffer packed = {0};
    Bytes data;
    Error err;
    pack_message(map, &BYTES("\0\1\xff"), &packed);
    json_t *back = unpack_message(buffer_bytes(&packed), &data, &err);
    ck_assert_uint_eq(data.size, 3);
    ck_assert_mem_eq(data.data, "\0\1\xff", 3);
    json_object_del(back, "data");
    ck_assert(json_equal(back, map));
    for (size_t size = 0; size < packed.size; size++)
        ck_refused(unpack_message((Bytes){packed.data, size}, NULL, &err), "cut short");
    json_decref(back);
    json_decref(map);
    buffer_free(&packed);
}

START_TEST(hostile_messagepack_is_refused_before_anything_is_allocated) {
    Error err;
    ck_refused(unpack_message(BYTES("\xdd\xff\xff\xff\xff\xdd\xff\xff\xff\xff"), NULL, &err),
               "cut short");
    ck_refused(unpack_message(BYTES("\x81\xa1x\xdb\xff\xff\xff\xff"), NULL, &err), "cut short");
    ck_refused(unpack_message(BYTES("\x80\x80"), NULL, &err), "more follows");
    ck_refused(unpack_message(BYTES("\x90"), NULL, &err), "not a MessagePack map");
    ck_refused(unpack_message(BYTES("\x81\xa1x\xc1"), NULL, &err), "not a MessagePack map");
    ck_refused(unpack_message(BYTES("\x81\x01\x01"), NULL, &err), "must be text");
    ck_refused(unpack_message(BYTES("\x81\xa1\xff\x01"), NULL, &err), "UTF-8");
    ck_refused(unpack_message(BYTES("\x82\xa1x\x01\xa1x\x02"), NULL, &err), "\"x\" is given twice");
    uint8_t deep[100];
    memset(deep, 0x91, sizeof deep);
    ck_refused(unpack_message((Bytes){deep, sizeof deep}, NULL, &err), "nested");

    // Not a number, infinity, bad UTF-8 and an extension.
    json_t *map = unpack_message(
        BYTES("\x81\xa1x\x94\xca\x7f\xc0\0\0\xca\x7f\x80\0\0\xa1\xff\xd4\1\1"), NULL, &err);
    json_t *unusable = parse("{'x':[{},{},{},{}]}");
    ck_assert(json_equal(map, unusable));
    json_decref(unusable);
    json_decref(map);
}

START_TEST(random_bytes_are_a_map_or_an_error) {
    Random random = {1};
    int maps = 0, unexplained = 0;
    for (int round = 0; round < 50000; round++) {
        uint8_t bytes[12] = {0x81, 0xa1, 'x'};
        size_t size = 4 + random_below(&random, sizeof bytes - 3);
        for (size_t i = 3; i < size; i++)
            bytes[i] = (uint8_t)random_next(&random);
        Error err = {0};
        json_t *map = unpack_message((Bytes){bytes, size}, NULL, &err);
        maps += map != NULL;
        unexplained += !map && !err.message[0];
        json_decref(map);
    }
    ck_assert_int_gt(maps, 1000);
    ck_assert_int_eq(unexplained, 0);
}

START_TEST(json_is_read_as_people_type_and_save_it) {
    const Bytes forms[] = {
        BYTES("{\"a\":[\"é//,]\"]}"),
        BYTES("\xef\xbb\xbf{\r\n\"a\":[\"é//,]\"]\r\n}\r\n"),
        BYTES("{\"a\":[\"\xe9//,]\"]}"),
        BYTES("\xff\xfe{\0\"\0a\0\"\0:\0[\0\"\0\xe9\0/\0/\0,\0]\0\"\0]\0}\0"),
        BYTES("\0{\0\"\0a\0\"\0:\0[\0\"\0\xe9\0/\0/\0,\0]\0\"\0]\0}"),
        BYTES("// \"Mine\r{\u201ca\u201d:\u00a0[\"é//,]\", /* ] */ ],}"),
    };
    json_t *expected = parse("{'a':['é//,]']}");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Buffer text = {0};
        Error err;
        buffer_put(&text, forms[i].data, forms[i].size);
        typed_normalise(&text);
        json_t *value = typed_json_parse(buffer_bytes(&text), &err);
        ck_assert_msg(json_equal(value, expected), "form %zu", i);
        json_decref(value);
        buffer_free(&text);
    }
    json_decref(expected);
    Error err;
    ck_refused(typed_json_parse(BYTES("{/*\n*/\n\"a\" 1}"), &err), "line 3");
    ck_refused(typed_json_parse(BYTES("{\"a\":1,\"a\":2}"), &err), "duplicate");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_bad_command_is_refused_by_its_field, 0, COUNT_OF(bad_commands));
    tcase_add_test(tests, case_and_the_kind_of_number_do_not_matter);
    tcase_add_loop_test(tests, every_command_survives_both_forms, 0, CMD_COUNT);
    tcase_add_test(tests, a_message_carries_binary_data);
    tcase_add_test(tests, hostile_messagepack_is_refused_before_anything_is_allocated);
    tcase_add_test(tests, random_bytes_are_a_map_or_an_error);
    tcase_add_test(tests, json_is_read_as_people_type_and_save_it);
}
