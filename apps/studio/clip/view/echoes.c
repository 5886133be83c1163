#include "clip/view/echoes.h"

#include "clip/view/preview_model.h"

#include <stdlib.h>

#define MOST_TRAILS 16
// The joints that may be posed for one picture's trails. A larger skeleton has shorter ones.
#define JOINT_BUDGET 40000

static uint32_t color_of(const st_shot *shot, bool is_past) {
    return is_past ? (shot->is_dark ? 0xff7a6b : 0xe0402e) : (shot->is_dark ? 0x5fe0a0 : 0x12a062);
}

static bool is_inside(const st_transport *transport, double time) {
    double slack = 1e-3 / transport->frame_rate;
    return time > -slack && time < transport->duration + slack;
}

static double count_frames(const st_transport *transport, double seconds) {
    return fmax(round(seconds * transport->frame_rate), 1);
}

void st_add_onion_skins(st_shot *shot, st_clip_editor *editor) {
    const st_viewport_settings *settings = &st_settings()->viewport;
    const st_transport *transport = &editor->transport;
    double spacing = count_frames(transport, settings->onion_spacing) / transport->frame_rate;
    for (int32_t i = 0; i < 2 * settings->onion_count; i++) {
        int32_t rank = i / 2;
        bool is_past = i % 2 == 0;
        double time = transport->time + (is_past ? -1 : 1) * (rank + 1) * spacing;
        if (is_inside(transport, time)) {
            lb_actor *ghost = st_shot_add_actor(shot, st_figure_at(editor, &time));
            ghost->ghost_color = color_of(shot, is_past);
            ghost->ghost_opacity =
                (shot->is_dark ? 0.2f : 0.36f) * (1 - 0.8f * (float)rank / (float)settings->onion_count);
        }
    }
}

// A hand is the topmost bone that is named one, as fingers may be named after it.
static bool is_extremity(const st_skeleton *skeleton, int32_t node) {
    const lb_body *body = &skeleton->physique->body;
    const lb_node *nodes = skeleton->puppet->model->nodes;
    const st_bone *bones = skeleton->physique->bones;
    for (int32_t leg = 0; leg < body->leg_count; leg++) {
        if (body->legs[leg].ankle == node) {
            return true;
        }
    }
    bool is_hand = bones[node].parent != LB_NONE && lb_name_has_word(nodes[node].name, "hand");
    for (int32_t above = bones[node].parent; is_hand && above != LB_NONE; above = bones[above].parent) {
        is_hand = !lb_name_has_word(nodes[above].name, "hand");
    }
    return is_hand;
}

static int32_t choose_trails(const st_skeleton *skeleton, int32_t nodes[MOST_TRAILS]) {
    int32_t count = 0;
    for (int pass = 0; pass < 3 && count == 0; pass++) {
        for (int32_t node = 0; node < skeleton->puppet->model->node_count && count < MOST_TRAILS; node++) {
            if (pass == 1 ? is_extremity(skeleton, node)
                          : skeleton->states[node] & (pass == 0 ? ST_BONE_IS_CHOSEN : ST_BONE_IS_ANIMATED)) {
                nodes[count++] = node;
            }
        }
    }
    return count;
}

void st_add_trails(st_shot *shot, st_clip_editor *editor, const st_skeleton *skeleton) {
    const st_transport *transport = &editor->transport;
    int32_t nodes[MOST_TRAILS], count = choose_trails(skeleton, nodes);
    int32_t affordable = 1 + JOINT_BUDGET / 2 / skeleton->puppet->plan.joint_count;
    int32_t reach = (int32_t)fmin(count_frames(transport, st_settings()->viewport.trail_length), affordable);
    double now = round(transport->time * transport->frame_rate);
    lb_place before[MOST_TRAILS];
    bool has_before = false;
    shot->is_on_top = true;
    for (int32_t offset = -reach; count > 0 && offset <= reach; offset++) {
        double time = (now + offset) / transport->frame_rate;
        if (!is_inside(transport, time)) {
            continue;
        }
        const st_puppet *puppet = st_character_at(editor->character, time);
        uint32_t color = st_with_opacity(color_of(shot, offset <= 0), 1 - 0.7 * abs(offset) / reach);
        for (int32_t i = 0; i < count; i++) {
            lb_place place = st_puppet_position(puppet, nodes[i]);
            if (has_before) {
                st_shot_add_line(shot, before[i], place, 1.5, color);
            }
            st_shot_add_dot(shot, place, 2.2, color);
            before[i] = place;
        }
        has_before = true;
    }
}
