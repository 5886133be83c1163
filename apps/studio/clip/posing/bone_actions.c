// The actions that choose bones.
#include "clip/posing/parts.h"

#include "author/anatomy/pairs.h"
#include "base/messages.h"

typedef enum relation {
    ALL,
    PARENT,
    CHILD,
    BRANCH,
    OPPOSITE
} relation;

static bool find_opposites(const lb_model *model, const bool *chosen, bool *wanted) {
    lb_error error = {0};
    lb_pairing pairing;
    lb_arena *arena = lb_arena_create(lb_arena_allocator(model->arena), &error);
    const bool is_paired = arena && lb_pair_nodes(model, NULL, 0, arena, &pairing, &error);
    for (int32_t node = 0; is_paired && node < model->node_count; node++) {
        if (chosen[node] && pairing.opposites[node] != LB_NONE) {
            wanted[pairing.opposites[node]] = true;
        }
    }
    lb_arena_release(arena);
    if (!is_paired) {
        st_complain("The bones cannot be paired", &error);
    }
    return is_paired;
}

static void find_relatives(const lb_model *model, const st_physique *physique, relation kind, const bool *chosen,
                           bool *wanted) {
    for (int32_t i = 0; i < model->node_count; i++) {
        const int32_t node = model->order[i], parent = model->nodes[node].parent;
        const bool is_bone = physique->bones[node].is_shown && !physique->bones[node].is_tip;
        const bool is_below = parent != LB_NONE && (kind == BRANCH ? wanted : chosen)[parent];
        if (kind != PARENT) {
            wanted[node] = (kind == BRANCH && chosen[node]) || (is_bone && (kind == ALL || is_below));
        } else if (chosen[node] && parent != LB_NONE) {
            wanted[parent] = true;
        }
    }
}

// The topmost comes last, and so is the active one.
static void choose_only(st_choice *choice, const lb_model *model, const bool *wanted) {
    if (!memchr(wanted, true, (size_t)model->node_count)) {
        st_say("There is no such bone.");
        return;
    }
    st_clear_bones(choice);
    for (int32_t i = model->node_count - 1; i >= 0; i--) {
        if (wanted[model->order[i]]) {
            st_choose_bone(choice, model->order[i], true);
        }
    }
}

static void choose_relatives(void *user, const st_action *action) {
    const st_clip_editor *editor = user;
    const lb_model *model = st_session_shown(editor->session)->model;
    const st_physique *physique = st_character_physique(editor->character);
    if (!physique || (action->value != ALL && st_active_bone(editor->choice) == LB_NONE)) {
        st_say("%s", physique ? "Select a bone first." : "This file has no bones.");
        return;
    }
    const size_t count = (size_t)model->node_count;
    bool *chosen = g_new0(bool, count);
    bool *wanted = g_new0(bool, count);
    for (int32_t node = 0; node < model->node_count; node++) {
        chosen[node] = st_is_bone_chosen(editor->choice, node);
    }
    if (action->value != OPPOSITE) {
        find_relatives(model, physique, (relation)action->value, chosen, wanted);
    }
    if (action->value != OPPOSITE || find_opposites(model, chosen, wanted)) {
        choose_only(editor->choice, model, wanted);
    }
    g_free(chosen);
    g_free(wanted);
}

static void choose_none(void *user, const st_action *action) {
    (void)action;
    const st_clip_editor *editor = user;
    if (st_active_bone(editor->choice) == LB_NONE) {
        st_say("No bone is selected.");
    }
    st_clear_bones(editor->choice);
}

const st_action_group st_bone_actions = {
    "Pose/Select", "Bones",
    (const st_action[]){
        {"bones.all", "Select All Bones", "Select every bone.", choose_relatives, "<Control>a", .value = ALL},
        {"bones.none", "Deselect Bones", "Select no bone.", choose_none, .keys = "<Control><Shift>a"},
        {"bones.parent", "Select Parent", "Select the bones above the selected ones.", choose_relatives, "comma",
         .value = PARENT},
        {"bones.child", "Select Children", "Select the bones directly below the selected ones.", choose_relatives,
         "period", .value = CHILD},
        {"bones.branch", "Select Branch", "Add all that hangs from the selected bones.", choose_relatives, "<Shift>b",
         .value = BRANCH},
        {"bones.opposite", "Select Opposite", "Select the same bones on the other side.", choose_relatives, "t",
         .value = OPPOSITE},
        {0},
    }};

void st_claim_bone_keys(GtkWidget *widget) {
    static const char *const names[] = {"bones.all", "bones.none", NULL};
    st_claim_keys(widget, names);
}
