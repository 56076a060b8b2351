#include "core/rules.h"

#include "core/session.h"

static bool grants(const Policy *policy, Action action) {
    return policy->allows[action] && (action != ACTION_SPAWN || policy->share > 0);
}

bool rules_grant_named(const Session *session, const json_t *actions) {
    for (size_t i = 0; i < json_array_size(actions) && !session_is_teacher(session); i++) {
        const char *name = json_string_value(json_array_get(actions, i));
        int action = name ? vocabulary_find(&action_words, name) : -1;
        if (action >= 0 && !grants(&session->classroom.policy, action))
            return false;
    }
    return true;
}

Label rules_against(const Session *session, unsigned actions) {
    const Policy *policy = &session->classroom.policy;
    const Person *me = session_me(session);
    if (!session_may_edit(session))
        return label("Observers can look, but not change the world.");
    if (session_is_teacher(session))
        return (Label){""};
    if (me && me->muted)
        return label("The teacher has muted you.");
    if (policy->frozen)
        return label("The teacher has frozen the room.");
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions & DOING(action) && !grants(policy, action))
            return label("The teacher has turned off “%s”.",
                         session->mirror.tables.actions[action].label);
    return (Label){""};
}

Label rules_against_tool(const Session *session, Tool tool) {
    static const Action actions[] = {
        [TOOL_SPECIES] = ACTION_SPAWN,   [TOOL_WAYPOINT] = ACTION_WAYPOINTS,
        [TOOL_OBSTACLE] = ACTION_GROUND, [TOOL_BIOME] = ACTION_GROUND,
        [TOOL_SCULPT] = ACTION_GROUND,   [TOOL_ERASER] = ACTION_ERASE,
    };
    if (tool.kind == TOOL_NONE)
        return (Label){""};
    Label reason = rules_against(session, DOING(actions[tool.kind]));
    bool cramped = tool.kind == TOOL_SCULPT && rules_brush(session) < LEAST_SCULPT_SIZE;
    return cramped && !reason.text[0] ? label("Your brush is too small to sculpt.") : reason;
}

bool rules_explain(Session *session, Label reason) {
    if (reason.text[0])
        notices_forbid(&session->notices, LEVEL_INFO, reason.text, session->now);
    return !reason.text[0];
}

bool rules_keep_time(const Session *session) {
    return !rules_against(session, DOING(ACTION_TIME)).text[0];
}

int rules_brush(const Session *session) {
    int most = session->mirror.brush_limit;
    return session_is_teacher(session) ? most : MIN(most, (int)session->classroom.policy.brush);
}

int rules_share(const Session *session) {
    return session_is_teacher(session) ? ANY_SHARE : (int)session->classroom.policy.share;
}

int rules_most_spawn_size(const Session *session) {
    return CLAMP(rules_share(session), 1, MIN(MAX_SPAWN_SIZE, session->mirror.spawn_limit));
}

void rules_pick(Session *session, Tool tool) {
    if (rules_explain(session, rules_against_tool(session, tool)))
        toolbox_pick(&session->toolbox, tool);
}
