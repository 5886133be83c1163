// No call has two rolls among its arguments, since compilers take those in different orders.
#include "support/random_input.h"

#include "core/heading.h"
#include "core/memory.h"
#include "support/rig_scenario.h"

static const char *const actions[] = {"Jump", "Run", "wave", "flick", "dash", "sway", "salute", "rewind", "nod"};
static const char *const states[] = {"move", "strafe", "air", "spin"};

static lb_id roll_name(dice *d, const char *const *names, size_t count) {
    return lb_id_of(names[roll_index(d, (int32_t)count)]);
}

lb_animator_def workout_def(void) {
    static lb_layer_def layer;
    static const lb_layer_def *const layers[] = {&layer};
    layer = lb_default_layer_def();
    layer.idle = lb_id_of("Idle");
    layer.mask = lb_id_of("upper");
    layer.weight = 0.25f;
    layer.model_space = true;
    lb_animator_def def = lb_default_animator_def();
    def.graph = lb_id_of("workout");
    def.layers = layers;
    def.layer_count = 1;
    def.root_mode = LB_ROOT_ENTITY;
    def.interpolates = true;
    return def;
}

lb_effect_player *add_workout_effects(lb_animator *animator) {
    lb_effect_player_def def = lb_default_effect_player_def();
    def.registry = lb_id_of("tuning");
    def.capacity = def.change_capacity = 256;
    lb_effect_player *player;
    lb_animator_add_effects(animator, &def, &player, NULL);
    return player;
}

static void steer_graph(lb_animator *animator, dice *d) {
    float amount = (float)roll(d, 0, 1);
    switch (roll_index(d, 8)) {
    case 0:
        lb_animator_set_bool(animator, lb_id_of("jump"), true);
        break;
    case 1:
        lb_animator_set_bool(animator, lb_id_of("aiming"), amount < 0.5f);
        break;
    case 2:
        lb_animator_set_int(animator, lb_id_of("stance"), (int32_t)(amount * 4) - 1);
        break;
    case 3:
        lb_animator_go_to(animator, 0, roll_name(d, states, LB_COUNT_OF(states)), amount / 2);
        break;
    case 4:
        lb_animator_set_float(animator, lb_id_of("lean"), amount * 2 - 1);
        break;
    default:
        lb_animator_set_float(animator, lb_id_of("speed"), amount * 4);
    }
}

static void steer_actions(lb_animator *animator, dice *d) {
    lb_id action = roll_name(d, actions, LB_COUNT_OF(actions)), next = roll_name(d, actions, LB_COUNT_OF(actions));
    int32_t layer = roll_index(d, 3);
    switch (roll_index(d, 10)) {
    case 0:
        lb_animator_play(animator, action);
        break;
    case 1:
        lb_animator_play_then(animator, action, next);
        break;
    case 2:
        lb_animator_queue(animator, layer, next);
        break;
    case 3:
        lb_animator_stop_all(animator);
        break;
    case 4:
    case 5:
        lb_animator_stop_smoothly(animator, lb_animator_layer(animator, layer).action);
        break;
    default:
        lb_animator_cross_fade(animator, action, (float)roll(d, -0.3, 0.6));
    }
}

static void steer_layers(lb_animator *animator, dice *d) {
    static const int32_t layers[] = {LB_ALL_LAYERS, 0, 1, 2, 3};
    int32_t layer = layers[roll_index(d, LB_COUNT_OF(layers))];
    float amount = (float)roll(d, 0, 1);
    switch (roll_index(d, 5)) {
    case 0:
        lb_animator_set_paused(animator, amount < 0.2f ? layer : LB_ALL_LAYERS, amount < 0.2f);
        break;
    case 1:
        lb_animator_set_speed(animator, layer, amount < 0.15f ? -1 : amount * 2);
        break;
    case 2:
        lb_animator_seek(animator, layer, amount);
        break;
    default:
        lb_animator_fade_layer(animator, layer, amount * 2, (float)roll(d, -0.2, 0.5));
    }
}

static void steer_root(lb_animator *animator, dice *d) {
    lb_warp_def warp = lb_default_warp_def();
    lb_vec3 offset = roll_vec3(d, -2, 2);
    lb_travel here = lb_animator_placement(animator).position;
    warp.name = (lb_id)roll_index(d, 3);
    warp.target = (lb_placement){{here.x + offset.x, here.y + offset.y, here.z + offset.z}, lb_yaw(offset.x)};
    warp.start = offset.y / 4;
    warp.matches_facing = offset.z > 0;
    lb_motion_handle handle;
    switch (roll_index(d, 8)) {
    case 0:
        lb_animator_start_motion(animator, lb_id_of(offset.x > 0 ? "spiral" : "lunge"), &handle);
        break;
    case 1:
        for (handle = 1; handle < 256 && lb_animator_stop_motion(animator, handle) != LB_OK;) {
            handle++;
        }
        break;
    case 2:
        lb_animator_set_root_mode(animator, offset.x > 0 ? LB_ROOT_ENTITY : (lb_root_mode)roll_index(d, 4));
        lb_animator_set_root_scale(animator, 1 + offset.y / 2);
        break;
    case 3:
        lb_animator_set_placement(animator, &warp.target);
        break;
    case 4:
        lb_animator_move_warp(animator, warp.name, &warp.target);
        break;
    default:
        lb_animator_warp(animator, &warp, NULL);
    }
}

void give_random_input(lb_animator *animator, dice *d) {
    static void (*const steerers[])(lb_animator *, dice *) = {steer_graph,   steer_graph,  steer_graph, steer_actions,
                                                              steer_actions, steer_layers, steer_root};
    steerers[roll_index(d, LB_COUNT_OF(steerers))](animator, d);
    if (lb_animator_rig(animator)) {
        steer_rig(animator, d);
    }
}

lb_result play_random_frame(lb_animator *animator, dice *d) {
    while (roll_index(d, 4) == 0) {
        give_random_input(animator, d);
    }
    int32_t kind = roll_index(d, 50);
    return lb_animator_advance(animator, kind == 0 ? 0 : kind == 1 ? roll(d, 0, 1.5) : roll(d, 0.005, 0.04));
}

lb_animator_def locomotion_def(void) {
    lb_animator_def def = lb_default_animator_def();
    def.graph = lb_id_of("locomotion");
    def.root_mode = LB_ROOT_ENTITY;
    return def;
}

void steer_locomotion(lb_animator *animator, dice *d) {
    static const char *const gestures[] = {"wave", "sway", "flick"};
    lb_animator_set_float(animator, lb_id_of("speed"), (float)roll(d, 0, 4));
    lb_animator_set_bool(animator, lb_id_of("jump"), roll_index(d, 30) == 0);
    if (roll_index(d, 10) == 0) {
        lb_animator_cross_fade(animator, lb_id_of(gestures[roll_index(d, 3)]), LB_OWN_FADE);
        lb_animator_fade_layer(animator, 1, (float)roll(d, 0.5, 1), 0.2f);
    }
}
