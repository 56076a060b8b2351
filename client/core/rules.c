#include "core/rules.h"

#include "core/sentences.h"
#include "proto/lesson_plan.h"

static bool grants(const Policy *policy, Action action) {
    return policy->allows[action] && (action != ACTION_SPAWN || policy->share > 0);
}

static unsigned actions_named(const json_t *names) {
    unsigned actions = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        int action = name ? vocabulary_find(&action_words, name) : -1;
        actions |= action < 0 ? 0 : DOING(action);
    }
    return actions;
}

bool rules_grant(const Mirror *mirror, unsigned actions) {
    unsigned wanted = mirror_is_teacher(mirror) ? 0 : actions;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (wanted & DOING(action) && !grants(&mirror->classroom.policy, action))
            return false;
    return true;
}

bool rules_grant_named(const Mirror *mirror, const json_t *actions) {
    return rules_grant(mirror, actions_named(actions));
}

Label rules_against(const Mirror *mirror, unsigned actions) {
    const Policy *policy = &mirror->classroom.policy;
    const Person *me = mirror_me(mirror);
    if (!mirror_may_edit(mirror))
        return SAY("refusal.observer");
    if (mirror_is_teacher(mirror))
        return (Label){""};
    if (me && me->muted)
        return SAY("common.muted");
    if (policy->frozen)
        return SAY("refusal.frozen");
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions & DOING(action) && !grants(policy, action))
            return SAY("refusal.turned_off", "action", mirror->tables.actions[action].label);
    return (Label){""};
}

Label rules_against_tool(const Mirror *mirror, Tool tool) {
    if (tool.kind == TOOL_NONE)
        return (Label){""};
    Label reason = rules_against(mirror, actions_named(json_object_get(tool_row(tool), "needs")));
    bool cramped = tool.kind == TOOL_SCULPT && rules_brush(mirror) < LEAST_SCULPT_SIZE;
    return cramped && !reason.text[0] ? SAY("refusal.brush_too_small") : reason;
}

bool rules_keep_time(const Mirror *mirror) {
    return !rules_against(mirror, DOING(ACTION_TIME)).text[0];
}

int rules_brush(const Mirror *mirror) {
    int most = mirror->brush_limit;
    return mirror_is_teacher(mirror) ? most : MIN(most, (int)mirror->classroom.policy.brush);
}

int rules_share(const Mirror *mirror) {
    return mirror_is_teacher(mirror) ? ANY_SHARE : (int)mirror->classroom.policy.share;
}

bool rules_are_limited(const Mirror *mirror) {
    return mirror->role == ROLE_STUDENT && json_object_get(mirror_lesson(mirror), "tools");
}

bool rules_show(const Mirror *mirror, unsigned actions) {
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions & DOING(action) && grants(&mirror->classroom.policy, action))
            return true;
    return !rules_are_limited(mirror);
}

bool rules_show_slider(const Mirror *mirror, const char *name, Action action) {
    return rules_show(mirror, DOING(action)) &&
           (mirror_is_teacher(mirror) || lesson_has_slider(mirror_lesson(mirror), name));
}

bool rules_own(const Mirror *mirror, Species species) {
    int64_t owner = mirror->tables.species[species].info.owner;
    return owner != 0 && owner == mirror->member;
}

Action rules_action_for(const Mirror *mirror, Species species, Param param) {
    return param_is_design(param) && rules_own(mirror, species) &&
                   grants(&mirror->classroom.policy, ACTION_SPECIES)
               ? ACTION_SPECIES
               : ACTION_PARAMETERS;
}

Label rules_against_changing(const Mirror *mirror, Species species, Action action) {
    int64_t owner = mirror->tables.species[species].info.owner;
    Label reason = rules_against(mirror, DOING(action) | (owner ? 0 : DOING(ACTION_PARAMETERS)));
    if (reason.text[0] || mirror_is_teacher(mirror) || !owner || rules_own(mirror, species))
        return reason;
    return SAY("refusal.not_your_species", "name", classroom_name(&mirror->classroom, owner));
}

Label rules_against_inventing(const Mirror *mirror) {
    Label reason = rules_against(mirror, DOING(ACTION_SPECIES));
    int count = (int)mirror->classroom.policy.species_share, own = 0;
    for (Species species = 0; species < mirror->tables.species_count; species++)
        own += rules_own(mirror, species);
    return reason.text[0] || mirror_is_teacher(mirror) || own < count
               ? reason
               : SAY_COUNT("refusal.species_share", count);
}

bool rules_allow_redesign(const Mirror *mirror, Species species) {
    return species_is(&mirror->tables.species[species].info, TRAIT_INVENTED) &&
           !rules_against_changing(mirror, species, ACTION_SPECIES).text[0];
}
