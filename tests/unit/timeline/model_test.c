// Thousands of random moves, after each of which the timeline must agree with the model.
#include "model.h"

#include <stdio.h>

#include "common/memory.h"
#include "timeline/world_scene.h"

enum { SEEDS = 4, MOVES = 1500 };

typedef struct {
    Lesson lesson;
    Model model;
    Review *review;
    Random random;
    int move;
    int forks, deletions, trims, crashes;
} Game;

#define AGREE(game, condition) REQUIRE(condition, "move %d: %s", (game)->move, #condition)

static int roll(Game *game, int bound) {
    return (int)random_below(&game->random, (uint32_t)bound);
}

static const char *pick(Game *game, const Vocabulary *words) {
    return vocabulary_word(words, roll(game, words->count))->name;
}

static Line *any_line(Game *game) {
    return &game->model.now.lines[roll(game, game->model.now.line_count)];
}

// Mostly a moment that exists, often near the head, and sometimes one that has to be clamped.
static Moment any_moment(Game *game, const Line *line) {
    const Node *node = line->head;
    int reach = roll(game, 2) ? 8 : (int)(node->world.tick - line->first->world.tick) + 20;
    for (int back = roll(game, reach); back > 0 && node != line->first; back--)
        node = node->before;
    Moment moment = {line->id, node->world.tick, roll(game, 3) ? node->seq : ABSENT};
    if (roll(game, 8) == 0)
        moment.tick = roll(game, (int)line->head->world.tick + 50);
    return moment;
}

static Command any_edit(Game *game) {
    const char *species = pick(game, builtin_words()), *biome = pick(game, &biome_words);
    int x = roll(game, 270), y = roll(game, 256), size = roll(game, 60); // Some x are outside.
    switch (game->model.now.at->world.animals.count > 50 ? 5 : roll(game, 13)) {
    case 0:
        return parse("{'cmd':'scatter','species':'%s','count':%d}", species, 1 + size / 8);
    case 1:
        return parse("{'cmd':'obstacle','kind':'%s','x':%d,'y':%d}", pick(game, &obstacle_words), x,
                     y);
    case 2:
        return parse("{'cmd':'paint','biome':'%s','size':%d,'points':[[%d,%d],[%d.3,99]]}", biome,
                     size + 1, x, y, y);
    case 3:
        return parse("{'cmd':'fill','biome':'%s','x':%d,'y':%d}", biome, x, y);
    case 4:
        return parse("{'cmd':'sculpt','mode':'%s','size':%d,'points':[[%d,%d]]}",
                     pick(game, &sculpt_words), size + 1, x, y);
    case 5:
        return parse("{'cmd':'erase','size':%d,'points':[[%d,%d],[%d,%d]]}", size, x, y, y, x);
    case 6:
        return parse("{'cmd':'waypoint','species':'%s','x':%d,'y':%d.7}", species, x, y);
    case 7:
        return parse("{'cmd':'clear_waypoint'}");
    case 8:
        return parse("{'cmd':'set','species':'%s','param':'%s','value':%d}", species,
                     pick(game, &param_words), size);
    case 9:
        return parse("{'cmd':'edge','mode':'%s'}", pick(game, &edge_words));
    case 10:
        return parse("{'cmd':'foraging','on':%s,'regrowth':%d}", x % 4 ? "true" : "false",
                     1 + size);
    default:
        return parse("{'cmd':'spawn','species':'%s','x':%d,'y':%d,'count':5}", species, x, y);
    }
}

static void edit(Game *game) {
    Book *book = &game->model.now;
    Command command = any_edit(game);
    command.fork = book->line_count < MODEL_BRANCHES && roll(game, 4);
    int64_t branch = book->branch;
    Error err;
    Receipt receipt;
    command.owner = ADA;
    bool accepted = timeline_apply(game->lesson.timeline, &command, ADA, &receipt, &err);
    AGREE(game, accepted == model_edit(&game->model, &command));
    AGREE(game, !accepted || (receipt.seq == book->last_seq && receipt.branch == book->branch &&
                              receipt.tick == book->at->world.tick));
    game->forks += book->branch != branch;
    command_free(&command);
}

static void pass_time(Game *game, int calls) {
    for (; calls > 0; calls--) {
        int ticks = 1 + roll(game, 8);
        AGREE(game, advance(&game->lesson, ticks) == model_advance(&game->model, ticks));
        if (calls % 4 == 0)
            AGREE(game, shown_hash(&game->lesson) == game->model.now.at->looks);
    }
}

static void transport(Game *game) {
    static const int speeds[] = {-4, -1, 1, 1, 1, 2, 4};
    int kind = roll(game, 8);
    Moment to =
        any_moment(game, kind ? model_line(&game->model, game->model.now.branch) : any_line(game));
    Command command = kind == 0   ? parse("{'cmd':'checkout','branch':%d}", (int)to.branch)
                      : kind == 1 ? parse("{'cmd':'pause'}")
                      : kind < 4  ? parse("{'cmd':'seek','tick':0}")
                      : kind == 4 ? parse("{'cmd':'step','ticks':%d}", roll(game, 60) - 20)
                                  : parse("{'cmd':'play','speed':%d}", speeds[roll(game, 7)]);
    if (command.kind == CMD_SEEK || (command.kind == CMD_CHECKOUT && roll(game, 2))) {
        command.tick = to.tick;
        command.seq = to.seq;
    }
    Error err;
    AGREE(game, timeline_apply(game->lesson.timeline, &command, BEN, &(Receipt){0}, &err));
    model_transport(&game->model, &command);
    if (command.kind == CMD_PLAY)
        pass_time(game, roll(game, 12) ? 10 : 200);
}

static Node *review(Game *game, const Line *line, Moment moment, bool known_first) {
    Reviewed seen;
    Error err;
    REQUIRE(review_seek(game->review, moment, &seen, &err), "move %d: %s", game->move, err.message);
    if (!known_first)
        moment = seen.picture.at;
    Node *node = model_nearest(line, moment.tick, moment.seq);
    AGREE(game, seen.picture.at.tick == node->world.tick && seen.picture.at.seq == node->seq);
    AGREE(game, picture_hash(&seen.picture) == node->looks);
    AGREE(game, seen.head == line->head->world.tick && seen.past == (node != line->head));
    AGREE(game, seen.first == (known_first ? line->first : node)->world.tick);
    return node;
}

static void bookmark(Game *game) {
    Book *book = &game->model.now;
    book->last_seq++;
    if (book->pin_count == MODEL_BOOKMARKS) {
        give(&game->lesson, "{'cmd':'delete_bookmark','bookmark':%d}", (int)book->pins[0].id);
        memmove(book->pins, book->pins + 1, --book->pin_count * sizeof(Pin));
        return;
    }
    give(&game->lesson, "{'cmd':'bookmark'}");
    book->pins[book->pin_count++] = (Pin){++book->last_pin, book->branch, book->at};
    AGREE(game, game->lesson.receipt.bookmark == book->last_pin);
}

// A pin must last while its branch has its moment. That of a deleted branch must pass to any other
// that has it, unless a trim has left it as the very start of either.
static void settle_pins(Game *game, const Line *deleted) {
    Book *book = &game->model.now;
    json_t *outline = timeline_outline(game->lesson.timeline, &(Error){0});
    const json_t *listed = json_object_get(outline, "bookmarks");
    int kept = 0;
    for (int i = 0; i < book->pin_count; i++) {
        Pin pin = book->pins[i];
        const json_t *entry = json_array_get(listed, (size_t)kept);
        if (json_integer_value(json_object_get(entry, "id")) == pin.id) {
            if (deleted && pin.branch == deleted->id)
                pin.branch = json_integer_value(json_object_get(entry, "branch"));
            AGREE(game, model_holds(model_line(&game->model, pin.branch), pin.node));
            book->pins[kept++] = pin;
            continue;
        }
        for (const Line *line = book->lines; line < book->lines + book->line_count; line++) {
            bool heir = deleted && pin.branch == deleted->id && pin.node != deleted->first &&
                        pin.node != line->first;
            AGREE(game, !((heir || line->id == pin.branch) && model_holds(line, pin.node)));
        }
    }
    book->pin_count = kept;
    json_decref(outline);
}

static void delete_branch(Game *game) {
    Book *book = &game->model.now;
    Line *line = any_line(game), deleted = *line;
    Error err;
    bool accepted =
        offer(&game->lesson, ADA, &err, "{'cmd':'delete_branch','branch':%d}", (int)line->id);
    AGREE(game, accepted == (line->id != book->branch));
    if (!accepted)
        return;
    book->last_seq++;
    memmove(line, line + 1, (book->lines + --book->line_count - line) * sizeof *line);
    settle_pins(game, &deleted);
    game->deletions++;
}

// The timeline chooses where each branch now starts, within bounds.
static void trim(Game *game) {
    Book *book = &game->model.now;
    int64_t tick = any_moment(game, any_line(game)).tick;
    give(&game->lesson, "{'cmd':'trim','tick':%d}", (int)tick);
    book->last_seq++;
    for (Line *line = book->lines; line < book->lines + book->line_count; line++) {
        Node *needed = model_nearest(line, tick, 0);
        line->first = review(game, line, (Moment){line->id, 0, 0}, false);
        AGREE(game, model_holds(line, needed));
        AGREE(game, line->first->world.tick >= needed->world.tick - 300);
        if (line->id == book->branch && !model_holds(line, book->at))
            book->at = line->first;
    }
    settle_pins(game, NULL);
    game->trims++;
}

static void commit(Game *game) {
    lesson_commit(&game->lesson);
    game->model.committed = game->model.now;
}

static void restart(Game *game) {
    int how = roll(game, 3);
    Error err;
    if (how == 0)
        AGREE(game, timeline_settle(game->lesson.timeline, &err));
    if (how < 2)
        commit(game);
    game->crashes += game->model.now.last_seq != game->model.committed.last_seq;
    game->model.now = game->model.committed;
    int64_t epoch = playhead(&game->lesson).epoch;
    review_free(game->review);
    lesson_close(&game->lesson);
    lesson_open(&game->lesson);
    game->review = review_new(game->lesson.timeline);
    AGREE(game, playhead(&game->lesson).epoch > epoch);
}

static void read_archive(Game *game) {
    commit(game);
    const Line *line = any_line(game);
    Moment moment = any_moment(game, line);
    const World *world = &model_nearest(line, moment.tick, moment.seq)->world;
    StatePlace place = {world->tick, line->head->world.tick, line->id, true};
    Buffer found = {0}, expected = {0};
    Error err;
    bool given = archive_state(game->lesson.path, moment, place, &found, &err);
    if (moment.tick < line->first->world.tick) {
        AGREE(game, !given && err.code == ERROR_NOT_FOUND && found.size == 0);
        return;
    }
    REQUIRE(given, "move %d: %s", game->move, err.message);
    world_state_write(world, place, &expected);
    AGREE(game, strcmp(buffer_text(&found), buffer_text(&expected)) == 0);
    buffer_free(&found);
    buffer_free(&expected);
}

static int64_t number_in(const json_t *outline, const char *list, int index, const char *key) {
    const json_t *entry = json_array_get(json_object_get(outline, list), (size_t)index);
    return json_integer_value(json_object_get(entry, key));
}

static void compare_outline(Game *game) {
    const Book *book = &game->model.now;
    json_t *outline = timeline_outline(game->lesson.timeline, &(Error){0});
    AGREE(game, (int)json_array_size(json_object_get(outline, "branches")) == book->line_count);
    AGREE(game, (int)json_array_size(json_object_get(outline, "bookmarks")) == book->pin_count);
    for (int i = 0; i < book->line_count; i++) {
        const Line *line = &book->lines[i];
        AGREE(game, number_in(outline, "branches", i, "id") == line->id);
        AGREE(game, number_in(outline, "branches", i, "first") == line->first->world.tick);
        AGREE(game, number_in(outline, "branches", i, "head") == line->head->world.tick);
    }
    for (int i = 0; i < book->pin_count; i++) {
        const Pin *pin = &book->pins[i];
        AGREE(game, number_in(outline, "bookmarks", i, "branch") == pin->branch);
        AGREE(game, number_in(outline, "bookmarks", i, "tick") == pin->node->world.tick);
        AGREE(game, number_in(outline, "bookmarks", i, "seq") == pin->node->seq);
    }
    json_decref(outline);
}

static void compare(Game *game) {
    const Book *book = &game->model.now;
    const Node *head = model_line(&game->model, book->branch)->head;
    Playhead now = playhead(&game->lesson);
    AGREE(game, now.at.branch == book->branch && now.head == head->world.tick);
    AGREE(game, now.at.tick == book->at->world.tick && now.at.seq == book->at->seq);
    AGREE(game, now.past == (book->at != head) && now.last_seq == book->last_seq);
    AGREE(game, now.paused == book->paused && now.speed == book->speed);
    AGREE(game, now.step_to == book->step_to);
    AGREE(game, live_hash(&game->lesson) == world_hash(&head->world));
    AGREE(game, shown_hash(&game->lesson) == book->at->looks);
    compare_outline(game);
}

static void make_move(Game *game) {
    int dice = roll(game, 200);
    const Line *line = any_line(game);
    if (dice < 64)
        edit(game);
    else if (dice < 112)
        transport(game);
    else if (dice < 132)
        pass_time(game, 1 + roll(game, 20));
    else if (dice < 162)
        review(game, line, any_moment(game, line), true);
    else if (dice < 168)
        bookmark(game);
    else if (dice < 181)
        delete_branch(game);
    else if (dice < 182)
        trim(game);
    else if (dice < 191)
        commit(game);
    else if (dice < 194)
        read_archive(game);
    else
        restart(game);
}

START_TEST(the_timeline_agrees_with_the_model) {
    Game game = {lesson_start("main", NULL, 0), .random = {(uint64_t)_i}};
    game.model = model_new(world_copy(timeline_world(game.lesson.timeline)));
    game.review = review_new(game.lesson.timeline);
    for (game.move = 0; game.move < MOVES; game.move++) {
        make_move(&game);
        compare(&game);
    }
    commit(&game);
    ck_assert_int_eq(expect_sound(game.lesson.path).branches, game.model.now.line_count);
    ck_assert(game.forks > 30 && game.deletions > 20 && game.trims > 0 && game.crashes > 3);
    review_free(game.review);
    lesson_end(&game.lesson);
    ck_assert_int_eq(run_sql(game.lesson.path, "SELECT count(*) FROM checkpoints WHERE rebuilt"),
                     0);
    model_free(&game.model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_timeline_agrees_with_the_model, 0, SEEDS);
}
