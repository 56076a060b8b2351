// The pointer and the keyboard on the map. With the focus, the arrows move a crosshair.
// For one who is an animal, they steer it instead, wherever nothing else wants them.
#include "desktop/page/page.h"

#define SLOP 8.0F // How far a press may wander and still be a click, in points.
#define WHEEL_PAN 80.0F
#define KEY_STEP 16.0F
#define FINE_KEY_STEP 2.0F
#define EDGE 40.0F // This near the view's edge, the map moves in place of the crosshair.

static Pick target_at(const App *app, Point in_view) {
    const Session *session = app_session(app);
    View view = view_of(&session->camera, &session->mirror.tables, app->ui.canvas.density);
    return figures_pick(
        figures_at(&app->map.figures, &view, session, camera_to_world(&session->camera, in_view)));
}

static void press(Session *session, MapInput *state, const Input *input, Pick target) {
    Point at = camera_to_world(&session->camera, input->at);
    bool steers = steering_is_in_hand(&session->steering);
    if (input->button == SDL_BUTTON_RIGHT) {
        if (!steers)
            tool_input_right_click(&session->tool_input, at);
    } else if (state->grip != GRIP_NONE || input->button > SDL_BUTTON_RIGHT) {
        return;
    } else if (state->space_held || input->button == SDL_BUTTON_MIDDLE) {
        state->grip = GRIP_PAN;
    } else if (steers) {
        state->grip = GRIP_STEER;
        steering_hold(&session->steering, &input->at);
    } else if (session->toolbox.tool.kind == TOOL_NONE) {
        state->grip = GRIP_UNSURE;
        state->target = target;
    } else {
        state->grip = GRIP_TOOL;
        tool_input_press(&session->tool_input, at, target);
    }
    state->from = input->at;
}

static void move(Session *session, MapInput *state, Point to) {
    if ((state->grip == GRIP_UNSURE && distance_between(to, state->from) > SLOP) ||
        (state->grip == GRIP_TOOL && state->space_held)) {
        tool_input_release(&session->tool_input);
        state->grip = GRIP_PAN;
    }
    if (state->grip == GRIP_PAN)
        session_pan(session, to.x - state->from.x, to.y - state->from.y);
    else if (state->grip == GRIP_STEER)
        steering_hold(&session->steering, &to);
    else if (state->grip == GRIP_TOOL)
        tool_input_drag(&session->tool_input, camera_to_world(&session->camera, to));
    if (state->grip != GRIP_UNSURE)
        state->from = to;
}

static void release(Session *session, MapInput *state) {
    if (state->grip == GRIP_UNSURE)
        tool_input_press(&session->tool_input, camera_to_world(&session->camera, state->from),
                         state->target);
    tool_input_release(&session->tool_input);
    steering_hold(&session->steering, NULL);
    state->grip = GRIP_NONE;
}

static void turn_wheel(Session *session, MapInput *state, const Input *input, Point at) {
    if (!input->control && !tool_is_brush(session->toolbox.tool) &&
        session->toolbox.tool.kind != TOOL_GATE) {
        session_pan(session, -input->wheel.x * WHEEL_PAN, input->wheel.y * WHEEL_PAN);
        return;
    }
    state->wheeled = input->wheel.y + (input->wheel.y * state->wheeled < 0 ? 0 : state->wheeled);
    if (fabsf(state->wheeled) < 1)
        return;
    int direction = state->wheeled > 0 ? 1 : -1;
    if (input->control)
        camera_zoom_about(&session->camera, direction, at);
    else
        toolbox_notch(&session->toolbox, direction);
    state->wheeled = 0;
}

static void move_crosshair(Session *session, MapInput *state, Point step) {
    const Camera *camera = &session->camera;
    if (state->space_held) {
        session_pan(session, -3 * step.x, -3 * step.y);
        return;
    }
    Point to = {state->crosshair.x + step.x, state->crosshair.y + step.y},
          target = camera_to_world(camera, to);
    Box inner = box_inset(camera->view, EDGE, EDGE);
    if (!box_holds(inner, to))
        session_pan(session, CLAMP(to.x, inner.x, inner.x + inner.width) - to.x,
                    CLAMP(to.y, inner.y, inner.y + inner.height) - to.y);
    float last = (float)camera->size - 0.01F;
    target = (Point){CLAMP(target.x, 0, last), CLAMP(target.y, 0, last)};
    state->crosshair = camera_to_view(camera, target);
    tool_input_drag(&session->tool_input, target);
}

static void use_keys(App *app, Session *session, MapInput *state) {
    Ui *ui = &app->ui;
    float step = ui->input.shift ? FINE_KEY_STEP : KEY_STEP;
    Point arrow = {(float)(ui_take_key(ui, SDLK_RIGHT) - ui_take_key(ui, SDLK_LEFT)) * step,
                   (float)(ui_take_key(ui, SDLK_DOWN) - ui_take_key(ui, SDLK_UP)) * step};
    bool enter = ui_take_key(ui, SDLK_RETURN),
         right_click = !ui->input.control && ui_take_key(ui, SDLK_w);
    bool moves = arrow.x != 0 || arrow.y != 0;
    ui->focus_shown |= moves || enter || right_click;
    if (!ui->focus_shown)
        return;
    if (!box_holds(box_inset(session->camera.view, 1, 1), state->crosshair))
        state->crosshair = box_middle(session->camera.view);
    if (moves)
        move_crosshair(session, state, arrow);
    else if (enter && !ui->input.repeat)
        tool_input_press(&session->tool_input, camera_to_world(&session->camera, state->crosshair),
                         target_at(app, state->crosshair));
    else if (right_click && !ui->input.repeat)
        tool_input_right_click(&session->tool_input,
                               camera_to_world(&session->camera, state->crosshair));
}

static void use_pointer(App *app, Session *session, MapInput *state, bool hovered) {
    Ui *ui = &app->ui;
    const Input *input = &ui->input;
    if (input->kind == INPUT_PRESS && hovered)
        press(session, state, input, target_at(app, input->at));
    else if (input->kind == INPUT_MOVE)
        move(session, state, input->at);
    else if (input->kind == INPUT_RELEASE && input->button != SDL_BUTTON_RIGHT)
        release(session, state);
    else if (input->kind == INPUT_WHEEL && hovered)
        turn_wheel(session, state, input, ui->pointer);
    // From here on Space pans, and does not press the button that had the keyboard.
    if (input->kind == INPUT_MOVE && hovered)
        ui->focus_shown = false;
}

void map_input(App *app, Box box) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    MapInput *state = &app->page.input;
    const Input *input = &ui->input;
    Touch touch = ui_control(ui, box, (Control){"Map"});
    if (!ui_is_live(ui) || input->kind == INPUT_BLUR) {
        tool_input_release(&session->tool_input);
        steering_hold(&session->steering, NULL);
        steering_push(&session->steering, (Point){0});
        *state = (MapInput){.crosshair = state->crosshair};
        return;
    }
    if (input->key == SDLK_SPACE)
        state->space_held = input->kind == INPUT_KEY;
    if (input->key == SDLK_RETURN && input->kind == INPUT_KEY_UP)
        tool_input_release(&session->tool_input);
    use_pointer(app, session, state, touch.hovered);
    bool steers = steering_is_in_hand(&session->steering);
    if (touch.focused && !steers)
        use_keys(app, session, state);

    bool panning = state->grip == GRIP_PAN || state->space_held;
    if (touch.focused && ui->focus_shown && !steers)
        state->aim = (Aim){state->crosshair, true, true};
    else if (touch.hovered || state->grip != GRIP_NONE)
        state->aim = (Aim){ui->pointer, !panning};
    else
        state->aim.shown = false;
    if (touch.hovered && !panning &&
        rules_against_tool(&session->mirror, session->toolbox.tool).text[0])
        ui->cursor = SDL_SYSTEM_CURSOR_NO;
    else if (touch.hovered)
        ui->cursor = panning ? SDL_SYSTEM_CURSOR_SIZEALL
                     : session->toolbox.tool.kind == TOOL_NONE && !steers
                         ? SDL_SYSTEM_CURSOR_ARROW
                         : SDL_SYSTEM_CURSOR_CROSSHAIR;
}

void map_steer_by_keys(App *app) {
    static const SDL_Keycode keys[4] = {SDLK_RIGHT, SDLK_LEFT, SDLK_DOWN, SDLK_UP};
    Ui *ui = &app->ui;
    Steering *steering = &app_session(app)->steering;
    bool *held = app->page.input.arrows;
    for (int i = 0; i < 4; i++) {
        bool lifted = held[i] && ui->input.kind == INPUT_KEY_UP && ui->input.key == keys[i];
        if (!lifted && !(steering_is_in_hand(steering) && ui_take_key(ui, keys[i])))
            continue;
        held[i] = !lifted;
        steering_push(steering, (Point){(float)(held[0] - held[1]), (float)(held[2] - held[3])});
    }
}
