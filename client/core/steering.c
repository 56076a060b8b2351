#include "core/steering.h"

#include "common/text.h"
#include "core/rules.h"
#include "proto/command_form.h"

#define LEAST_MOVE 1.0F  // Terrain pixels, by which an aim must change to be sent.
#define TURNING_GAP 6.0F // An aim so far to one side turns the animal's picture.

float steering_feel(const char *name) {
    return (float)json_number_value(json_object_get(controls("steering"), name));
}

void steering_toggle(Steering *steering) {
    Command take = command_new(CMD_TAKE);
    take.animal_id = steering->selection->id;
    if (steering_is_active(steering)) {
        steering->branch = 0;
        sender_send(steering->sender, command_new(CMD_RELEASE));
    } else if (take.animal_id) {
        editor_once(steering->editor, take);
    }
}

static Command command_for(const Steering *steering, CommandKind kind, Species species) {
    Command command = command_new(kind);
    TEXT_COPY(command.species, steering->mirror->tables.species[species].info.name);
    return command;
}

void steering_take_any(Steering *steering, Species species) {
    editor_once(steering->editor, command_for(steering, CMD_TAKE, species));
}

void steering_become(Steering *steering, Species species) {
    bool has_one = false;
    for (int i = 0; i < steering->motion->count; i++)
        has_one |= steering->motion->poses[i].species == species &&
                   mirror_owns(steering->mirror, steering->motion->poses[i].id);
    Command spawn = command_for(steering, CMD_SPAWN, species);
    spawn.x = steering->camera->centre.x;
    spawn.y = steering->camera->centre.y;
    Gesture gesture = editor_begin(steering->editor, DOING(ACTION_STEERING));
    if (!has_one)
        editor_add(steering->editor, &gesture, spawn);
    editor_add(steering->editor, &gesture, command_for(steering, CMD_TAKE, species));
    editor_end(steering->editor, &gesture);
}

static void follow(Steering *steering) {
    selection_set(steering->selection, steering->animal);
    steering->selection->following = true;
}

// Tells the user why, if they cannot steer now. The camera comes back to the animal.
static bool begin(Steering *steering) {
    if (!sender_explain(steering->sender,
                        rules_against(steering->mirror, DOING(ACTION_STEERING))) ||
        !steering_is_active(steering))
        return false;
    follow(steering);
    return true;
}

static void aim_at(Steering *steering, Point aim) {
    steering->hand.aimed = true;
    steering->hand.aim = aim;
}

static Point ahead(Point from, Point way, float length) {
    return (Point){from.x + way.x * length, from.y + way.y * length};
}

static bool is_pushed(const Steering *steering) {
    return steering->hand.way.x != 0 || steering->hand.way.y != 0;
}

void steering_hold(Steering *steering, const Point *pointer) {
    steering->hand.held = pointer && begin(steering);
    if (!steering->hand.held)
        return;
    steering->hand.pointer = *pointer;
    aim_at(steering, camera_to_world(steering->camera, *pointer));
}

void steering_push(Steering *steering, Point way) {
    const Pose *pose = steering_pose(steering);
    float length = length_of(way.x, way.y);
    bool was_pushed = is_pushed(steering);
    steering->hand.way =
        length > 0 && begin(steering) ? (Point){way.x / length, way.y / length} : (Point){0};
    if (pose && is_pushed(steering))
        aim_at(steering, ahead(pose->at, steering->hand.way, steering_feel("reach")));
    else if (pose && was_pushed)
        aim_at(steering, ahead(pose->at, pose->velocity, steering_feel("lead")));
}

static Label describe_loss(const Steering *steering, Player player) {
    static const char *const sentences[LOSS_COUNT] = {[LOSS_STARVED] = "steering.starved",
                                                      [LOSS_FALLEN] = "steering.fallen",
                                                      [LOSS_REMOVED] = "steering.removed",
                                                      [LOSS_DISEASE] = "steering.died_sick"};
    const char *hunter = steering->mirror->tables.species[player.eaten_by].one;
    return player.loss == LOSS_NONE    ? (Label){""}
           : player.loss == LOSS_EATEN ? SAY("steering.eaten", "hunter", hunter ? hunter : "")
                                       : SAY(sentences[player.loss]);
}

// The view is a little wider than the animal sees.
static void start(Steering *steering) {
    float range =
        mirror_scene(steering->mirror)->settings.params[steering->species][PARAM_FLOCKMATE_RANGE];
    toolbox_pick(steering->toolbox, (Tool){TOOL_NONE});
    follow(steering);
    camera_adopt(steering->camera, (CameraView){steering->camera->centre,
                                                CLAMP(3 * range, steering_feel("least_span"),
                                                      steering_feel("most_span"))});
}

void steering_take_frame(Steering *steering) {
    const Playhead *at = &steering->mirror->playhead;
    Player player = mirror_player(steering->mirror);
    if (at->branch != steering->branch && !at->review)
        steering->loss = (Label){""};
    if (at->past || at->review || player.animal == steering->animal)
        return;
    if (steering->selection->id == steering->animal)
        selection_set(steering->selection, 0);
    memset(&steering->hand, 0, sizeof steering->hand);
    steering->animal = player.animal;
    steering->species = player.species;
    steering->loss = describe_loss(steering, player);
    if (player.animal)
        start(steering);
    else if (player.loss == LOSS_NONE && at->branch == steering->branch)
        sender_inform(steering->sender, say("steering.ended"));
    steering->branch = at->branch;
}

bool steering_poll(Steering *steering) {
    const Pose *pose = steering_pose(steering);
    if (!pose || !steering->hand.aimed ||
        rules_against(steering->mirror, DOING(ACTION_STEERING)).text[0])
        return false;
    if (steering->hand.held)
        aim_at(steering, camera_to_world(steering->camera, steering->hand.pointer));
    else if (is_pushed(steering))
        aim_at(steering, ahead(pose->at, steering->hand.way, steering_feel("reach")));
    Point aim = steering->hand.aim;
    if (steering->hand.sent && distance_between(aim, steering->hand.sent_aim) < LEAST_MOVE)
        return false;
    if (steering->sender->now < steering->hand.next_send_at)
        return true;
    float size = (float)steering->camera->size;
    connection_tell(steering->sender->connection,
                    json_pack("{ss sf sf}", "cmd", "steer", "x", CLAMP(aim.x, -size, 2 * size), "y",
                              CLAMP(aim.y, -size, 2 * size)));
    steering->hand.sent = true;
    steering->hand.sent_aim = aim;
    steering->hand.next_send_at = steering->sender->now + steering_feel("gap");
    return false;
}

void steering_turn(Steering *steering) {
    const Pose *pose = steering_pose(steering);
    if (pose && steering->hand.aimed && fabsf(steering->hand.aim.x - pose->at.x) > TURNING_GAP)
        steering->motion->poses[pose - steering->motion->poses].faces_left =
            steering->hand.aim.x < pose->at.x;
}
