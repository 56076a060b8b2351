#include "lab/room_scenario.h"

#include "common/memory.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/field.h"
#include "sim/epidemic.h"
#include "sim/players.h"
#include "timeline/archive.h"
#include "timeline/change.h"
#include "timeline/excerpt.h"

typedef struct {
    StartingPoint point;
    Scenario *scenario;
    int capacity;
    World edited;    // With the edits so far.
    bool goes_wrong; // One of them names animals, or needs a species whose invention was undone.
} Builder;

static bool add_cue(void *context, const LoggedEdit *logged, Error *err) {
    Builder *builder = context;
    Scenario *scenario = builder->scenario;
    if (command_is_of_players(logged->command->kind))
        return true;
    if (scenario->cue_count == MAX_CUES)
        return FAIL(err, ERROR_LIMIT, "A scenario may have %d commands.", MAX_CUES);
    Command copy = *logged->command;
    copy.epoch = copy.gesture = copy.member = ABSENT;
    copy.fork = false;
    if (logged->member != NO_MEMBER)
        copy.given_owner = logged->member;
    if (copy.path.points)
        copy.path.points = memory_copy(copy.path.points, (size_t)copy.path.count, sizeof(Point));
    copy.effect = (Buffer){0};
    buffer_set(&copy.effect, buffer_bytes(&logged->command->effect));
    RESERVE(scenario->cues, builder->capacity, scenario->cue_count + 1);
    scenario->cues[scenario->cue_count++] = (Cue){logged->at.tick, copy};
    return true;
}

static bool add_edit(void *context, const LoggedEdit *logged, Error *err) {
    Builder *builder = context;
    Moment moment = builder->point.moment;
    const Command *edit = logged->command;
    bool is_wanted = moment.tick == ABSENT ? logged->member == NO_MEMBER
                                           : moment.seq == ABSENT || logged->at.seq <= moment.seq;
    if (!is_wanted || command_is_of_players(edit->kind))
        return true;
    if (!change_check(&builder->edited, edit, err)) {
        builder->goes_wrong = true;
        return true;
    }
    int before = builder->edited.animals.count;
    change_apply(&builder->edited, edit);
    builder->goes_wrong |= edit->kind == CMD_RESTORE && builder->edited.animals.count != before;
    return add_cue(builder, logged, err);
}

static void take_world(Builder *builder, World world) {
    uint64_t offset = builder->point.seed_offset;
    players_dismiss(&world);
    if (offset)
        world.seed = (world.seed + offset) % (uint64_t)MAX_WHOLE;
    *builder->scenario = (Scenario){world.seed, ABSENT, .size = world.ground.size,
                                    .world = memory_copy(&world, 1, sizeof world)};
}

// Leaves the scenario empty if no commands can stand for the moment.
static bool add_commands(Builder *builder, Excerpt *excerpt, Error *err) {
    World world;
    if (!excerpt_start(excerpt, &world, err))
        return err->code == ERROR_CONFLICT; // It was recorded under other rules.
    take_world(builder, world);
    builder->edited = world_copy(builder->scenario->world);
    Moment moment = builder->point.moment;
    bool ok = builder->point.exactly || moment.tick == ABSENT
                  ? excerpt_edits(excerpt, true, add_edit, builder, err)
                  : excerpt_standing_edits(excerpt, moment.seq, add_edit, builder, err);
    if (ok && builder->goes_wrong && moment.tick != ABSENT) {
        scenario_free(builder->scenario);
        builder->capacity = 0;
    }
    return ok;
}

static bool add_start(Builder *builder, const char *path, Excerpt *excerpt, Error *err) {
    Span span = excerpt_span(excerpt);
    if (span.from == span.first && !add_commands(builder, excerpt, err))
        return false;
    if (builder->scenario->world)
        return true;
    World world;
    Moment moment = {span.branch, span.from, builder->point.moment.seq};
    if (builder->point.world)
        world = world_copy(builder->point.world);
    else if (!archive_world(path, moment, &world, err))
        return false;
    take_world(builder, world);
    return true;
}

static Excerpt *open_tick(const char *path, Moment moment, Error *err) {
    if (moment.tick == ABSENT) {
        Excerpt *whole = excerpt_open(path, (Span){moment.branch, ABSENT, ABSENT}, err);
        moment.tick = whole ? excerpt_span(whole).first : 0;
        excerpt_close(whole);
    }
    return excerpt_open(path, (Span){moment.branch, moment.tick, moment.tick}, err);
}

bool room_scenario(const char *path, StartingPoint point, Scenario *out, Error *err) {
    *out = (Scenario){0};
    Builder builder = {point, out};
    Command pause = command_new(CMD_PAUSE);
    Excerpt *excerpt = open_tick(path, point.moment, err);
    bool ok =
        excerpt && excerpt_check_span(excerpt, err) && add_start(&builder, path, excerpt, err) &&
        add_cue(&builder, &(LoggedEdit){.at.tick = out->world->tick, .command = &pause}, err) &&
        excerpt_later_cues(excerpt, add_cue, &builder, err);
    world_free(&builder.edited);
    excerpt_close(excerpt);
    return ok;
}

bool scenario_starts_afresh(const Scenario *scenario) {
    return scenario->world->last_animal == 0;
}

void scenario_reset_clock(Scenario *scenario) {
    for (int i = 0; i < scenario->cue_count; i++)
        scenario->cues[i].tick -= scenario->world->tick;
    scenario->world->tick = 0;
    epidemic_reset_clock(scenario->world);
}

void scenario_fold_edits(Scenario *scenario, int most) {
    Cue *cues = scenario->cues;
    int count = 0;
    while (command_is_edit(cues[count].command.kind)) // The pause follows them.
        count++;
    if (count <= most)
        return;
    for (int i = 0; i < count; i++) {
        change_apply(scenario->world, &cues[i].command);
        command_free(&cues[i].command);
    }
    scenario->cue_count -= count;
    memmove(cues, cues + count, (size_t)scenario->cue_count * sizeof *cues);
}
