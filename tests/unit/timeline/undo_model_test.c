// Random lessons with undos, reverts, branches and restarts, against a plain model: a list of
// edits, of which those that still stand are made again from the very start.
#include "lesson.h"

#include "common/memory.h"
#include "sim/edit.h"

enum { SEEDS = 16, ROUNDS = 120, MEMBERS = 3, MAX_ENTRIES = 2 * ROUNDS + 2 };

typedef struct {
    Command edit; // An undo or a revert, for those.
    int member;
    Receipt receipt;
    World before, after;
    int undone_by; // An index, or 0.
} Entry;

typedef struct {
    Lesson lesson;
    Random random;
    Entry entries[MAX_ENTRIES]; // Those of the current lineage.
    int count, gestures[MEMBERS + 1];
    bool forking; // The playhead is at the last entry, in the past.
} Game;

static int roll(Game *game, int bound) {
    return (int)random_below(&game->random, (uint32_t)bound);
}

static bool stands(const Entry *entry) {
    return entry->edit.kind < CMD_RESTORE && !entry->undone_by;
}

static Command random_edit(Game *game) {
    static const CommandKind kinds[] = {
        CMD_PAINT, CMD_PAINT,    CMD_PAINT,    CMD_SCULPT,         CMD_SCULPT, CMD_SCULPT,
        CMD_FILL,  CMD_SPAWN,    CMD_SPAWN,    CMD_ERASE,          CMD_ERASE,  CMD_SET,
        CMD_SET,   CMD_OBSTACLE, CMD_WAYPOINT, CMD_CLEAR_WAYPOINT, CMD_EDGE};
    Command edit = parse("{'cmd':'spawn','species':'sheep','x':%d,'y':%d,'count':3}",
                         roll(game, 256), roll(game, 256));
    edit.kind = kinds[roll(game, COUNT_OF(kinds))];
    edit.size = (float)roll(game, 70) + (edit.kind == CMD_ERASE ? 130.0F : 0);
    edit.path = (Path){NEW(Point, 2), 2};
    edit.path.points[0] = (Point){edit.x, edit.y};
    edit.path.points[1] = (Point){edit.x + (float)roll(game, 40), edit.y - (float)roll(game, 40)};
    edit.shape = roll(game, 2);
    edit.biome = roll(game, 3);
    edit.sculpt = roll(game, SCULPT_MODE_COUNT);
    edit.strength = 1;
    edit.obstacle = roll(game, OBSTACLE_KIND_COUNT);
    edit.edge = roll(game, 2) ? EDGE_WRAP : EDGE_REPEL;
    edit.param = roll(game, PARAM_COUNT);
    if (!species_has_param(&builtin_named(edit.species)->info, edit.param) ||
        param_info[edit.param].whole)
        edit.param = PARAM_DANGER_ZONE;
    edit.value =
        random_between(&game->random, param_info[edit.param].min, param_info[edit.param].max);
    return edit;
}

static bool has_obstacle(const World *world, uint32_t id) {
    for (int i = 0; i < world->obstacles.count; i++)
        if (world->obstacles.items[i].id == id)
            return true;
    return false;
}

static bool has_animal(const World *world, uint32_t id) {
    return animals_find(&world->animals, id) >= 0;
}

// Nothing here dies by itself, so a thing is there if it is made, and not erased, by what stands.
static void check_things(const Game *game, bool (*has)(const World *, uint32_t), uint32_t last) {
    for (uint32_t id = 1; id <= last; id++) {
        int sum = 0;
        for (const Entry *entry = game->entries; entry < game->entries + game->count; entry++)
            if (stands(entry))
                sum += has(&entry->after, id) - has(&entry->before, id);
        REQUIRE(has(live_world(&game->lesson), id) == (sum > 0), "id %u is wrong", id);
    }
}

static void redo_fill(World *world, const Entry *entry) {
    World then = world_new(0, ground_share(&entry->before.ground));
    int heights = ground_slot_count(&world->ground) / LAYER_COUNT;
    for (int slot = heights; slot < 2 * heights; slot++)
        ground_adopt(&then.ground, slot, &world->ground);
    edit_apply(&then, &entry->edit);
    for (int slot = heights; slot < 2 * heights; slot++)
        ground_adopt(&world->ground, slot, &then.ground);
    world_free(&then);
}

static void check_world(const Game *game) {
    World model = world_copy(&game->entries[0].before);
    for (const Entry *entry = game->entries; entry < game->entries + game->count; entry++)
        if (stands(entry) && entry->edit.kind == CMD_FILL)
            redo_fill(&model, entry);
        else if (stands(entry))
            edit_apply(&model, &entry->edit);
    const World *world = live_world(&game->lesson);
    for (int slot = 0; slot < ground_slot_count(&world->ground); slot++)
        REQUIRE(tile_same(world->ground.tiles[slot], model.ground.tiles[slot]),
                "tile %d is wrong after %d entries", slot, game->count);
    REQUIRE(settings_same(&world->settings, &model.settings), "the settings are wrong");
    world_free(&model);
    check_things(game, has_animal, world->last_animal);
    check_things(game, has_obstacle, world->last_obstacle);
    Error err;
    REQUIRE(world_check(world, &err), "%s", err.message);
}

// Takes over the edit.
static bool play(Game *game, int member, Command edit) {
    Entry *entry = &game->entries[game->count];
    *entry = (Entry){edit, member};
    entry->edit.fork = game->forking;
    entry->before = world_copy(game->forking ? &entry[-1].after : live_world(&game->lesson));
    Error err;
    if (!timeline_apply(game->lesson.timeline, &entry->edit, member, &entry->receipt, &err)) {
        REQUIRE(err.code == ERROR_NOT_FOUND, "%s", err.message);
        world_free(&entry->before);
        return false;
    }
    entry->after = world_copy(live_world(&game->lesson));
    game->count++;
    game->forking = false;
    return true;
}

// An undo, or if `since` is an entry's index, a revert. Returns whether there was anything to do.
static bool take_back(Game *game, int member, int since) {
    int64_t gesture = ABSENT;
    for (int i = game->count - 1; i >= MAX(since, 0); i--) {
        Entry *entry = &game->entries[i];
        if (entry->member != member || !stands(entry))
            continue;
        if (gesture == ABSENT)
            gesture = entry->edit.gesture;
        if (since != ABSENT || entry->edit.gesture == gesture)
            entry->undone_by = game->count;
    }
    bool accepted = since == ABSENT ? play(game, member, parse("{'cmd':'undo'}"))
                                    : play(game, 1,
                                           parse("{'cmd':'revert','member':%d,'seq':%d}", member,
                                                 (int)game->entries[since].receipt.seq));
    REQUIRE(accepted == (gesture != ABSENT), "it should %sbe refused", accepted ? "" : "not ");
    if (accepted)
        check_world(game);
    return accepted;
}

static void forget_after(Game *game, int count) {
    for (int i = 0; i < game->count; i++) {
        Entry *entry = &game->entries[i];
        if (entry->undone_by >= count)
            entry->undone_by = 0;
        if (i < count)
            continue;
        command_free(&entry->edit);
        world_free(&entry->before);
        world_free(&entry->after);
    }
    game->count = count;
}

static void rewind_a_little(Game *game) {
    int count = game->count - 1 - roll(game, 6);
    if (count < 1)
        return;
    forget_after(game, count);
    Receipt last = game->entries[count - 1].receipt;
    give(&game->lesson, "{'cmd':'seek','tick':%d,'seq':%d}", (int)last.tick, (int)last.seq);
    game->forking = true;
}

static void play_round(Game *game) {
    int member = 1 + roll(game, MEMBERS), dice = roll(game, 100);
    if (dice < 65 || game->count == 0) {
        Command edit = random_edit(game);
        edit.gesture = game->gestures[member] += roll(game, 2);
        REQUIRE(play(game, member, edit), "an edit was refused");
    } else if (dice < 83) {
        take_back(game, member, ABSENT);
    } else if (dice < 86) {
        take_back(game, member, roll(game, game->count));
    } else if (dice < 90) {
        rewind_a_little(game);
    } else if (dice < 92) {
        lesson_restart(&game->lesson);
    } else if (!game->forking) {
        step(&game->lesson, 1 + roll(game, 30));
    }
}

START_TEST(the_world_is_that_of_the_edits_that_stand) {
    Game *game = NEW(Game, 1);
    game->lesson = lesson_start("main", NULL, 0);
    game->random = (Random){(uint64_t)_i};
    give(&game->lesson, "{'cmd':'pause'}");
    uint64_t first = shown_hash(&game->lesson);
    for (int round = 0; round < ROUNDS; round++)
        play_round(game);

    for (unsigned finished = 0; finished != (1U << MEMBERS) - 1;) {
        int member = roll(game, MEMBERS);
        finished |= (unsigned)!take_back(game, member + 1, ABSENT) << member;
    }
    ck_assert_uint_eq(shown_hash(&game->lesson), first);
    lesson_commit(&game->lesson);
    expect_sound(game->lesson.path);
    forget_after(game, 0);
    lesson_end(&game->lesson);
    free(game);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_world_is_that_of_the_edits_that_stand, 0, SEEDS);
}
