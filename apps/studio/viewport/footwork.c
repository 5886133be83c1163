#include "viewport/footwork.h"

#include "author/check/check.h"
#include "author/check/trace.h"
#include "core/scalar.h"
#include "core/trig.h"

#define MOST_PATH_STEPS 6000
// Footprints fade out over this long on each side of the playhead.
#define PRINT_SECONDS 4.0
#define PLANTED_COLOR 0x2fbf71
#define SLIDE_COLOR 0xf0303c
#define RIM_STEPS 20

// The joint that root motion is taken from, and otherwise the body.
static lb_place root_of(const st_physique *physique, const st_puppet *puppet) {
    lb_joint_id joint = lb_clip_travel_joint(puppet->playable);
    bool has_root = joint != LB_NONE && lb_root_motion_is_on(&puppet->clip->settings.root_motion);
    return has_root ? st_puppet_position(puppet, puppet->plan.node_of_joint[joint]) : st_body_centre(physique, puppet);
}

static bool trace_root(st_footwork *footwork, st_puppet *puppet, const st_physique *physique,
                       const lb_context *context) {
    int32_t steps = (int32_t)lb_clamp(ceil(footwork->duration * puppet->clip->frame_rate), 1, MOST_PATH_STEPS);
    footwork->path_count = steps + 1;
    footwork->path = LB_NEW(footwork->arena, lb_place, (size_t)steps + 1, context->error);
    for (int32_t i = 0; footwork->path && i <= steps; i++) {
        if (!lb_progress(context, "tracing the root", (size_t)i, (size_t)steps)) {
            return false;
        }
        st_puppet_sample(puppet, footwork->duration * i / steps);
        st_puppet_place(puppet, (lb_root_step){0});
        footwork->path[i] = root_of(physique, puppet);
    }
    return footwork->path != NULL;
}

static bool find_contacts(st_footwork *footwork, const st_puppet *puppet, const lb_context *context) {
    lb_check_def check;
    lb_table_init(&lb_check_def_table, &check);
    lb_figure_scale scale;
    if (!lb_measure_figure_scale(puppet->model, footwork->arena, &scale, context->error)) {
        return false;
    }
    footwork->most_slide = check.slide_distance * scale.factor;
    return lb_find_contacts(puppet->model, puppet->clip, &footwork->body, NULL, footwork->arena, context,
                            &footwork->contacts);
}

st_footwork *st_study_footwork(const lb_model *model, const lb_doc_clip *clip, const lb_context *context) {
    st_puppet *puppet = st_puppet_new(model, context->error);
    st_physique *physique = puppet ? st_physique_new(puppet, context->error) : NULL;
    lb_arena *arena = physique ? lb_arena_create(NULL, context->error) : NULL;
    st_footwork *footwork = arena ? LB_NEW(arena, st_footwork, 1, context->error) : NULL;
    if (footwork) {
        *footwork = (st_footwork){arena, clip->duration, .body = physique->body};
    }
    if (!footwork || !st_puppet_set_clip(puppet, clip, context->error) ||
        !trace_root(footwork, puppet, physique, context) ||
        (footwork->body.leg_count > 0 && !find_contacts(footwork, puppet, context))) {
        lb_arena_release(arena);
        footwork = NULL;
    }
    st_physique_free(physique);
    st_puppet_free(puppet);
    return footwork;
}

void st_footwork_free(st_footwork *footwork) {
    lb_arena_release(footwork ? footwork->arena : NULL);
}

static lb_place on_ground(const st_footing *footing, lb_place place) {
    place.y = footing->ground_height;
    return st_step_place(footing->carried, place);
}

static lb_place root_at(const st_footwork *footwork, const st_footing *footing, double time) {
    double steps = footwork->path_count - 1;
    double along = footwork->duration > 0 ? lb_clamp(time / footwork->duration, 0, 1) * steps : 0;
    const lb_place *before = &footwork->path[(int32_t)lb_min(along, steps - 1)];
    return on_ground(footing, lb_place_add(*before, lb_place_add(before[1], *before, -1),
                                           along - (double)(before - footwork->path)));
}

void st_shot_add_root_path(st_shot *shot, const st_footwork *footwork, const st_footing *footing) {
    const uint32_t color = shot->is_dark ? 0xc9a6ff : 0x7a45d6;
    shot->is_on_top = false;
    for (int32_t i = 1; i < footwork->path_count; i++) {
        bool is_past = footwork->duration * i / (footwork->path_count - 1) <= footing->time;
        st_shot_add_line(shot, on_ground(footing, footwork->path[i - 1]), on_ground(footing, footwork->path[i]), 2,
                         st_with_opacity(color, is_past ? 1 : 0.45));
    }
    for (int32_t second = (int32_t)lb_max(footing->time - 60, 0);
         second <= lb_min(footwork->duration, footing->time + 60); second++) {
        st_shot_add_dot(shot, root_at(footwork, footing, second), 3, st_with_opacity(color, 1));
    }
    shot->is_on_top = true;
    st_shot_add_dot(shot, root_at(footwork, footing, footing->time), 5, st_with_opacity(color, 1));
}

static lb_place foot_at(const st_footwork *footwork, int32_t leg, lb_foot_point point, int32_t step) {
    const lb_foot_paths *paths = &footwork->contacts.paths;
    return lb_place_move((lb_place){0}, paths->feet[leg].points[point][lb_wrap_step(paths, step)]);
}

// A level oval round two places, ending where it began.
static void make_oval(lb_place heel, lb_place toe, double radius, lb_place rim[RIM_STEPS + 1]) {
    double heading = lb_atan2(toe.x - heel.x, toe.z - heel.z);
    for (int i = 0; i <= RIM_STEPS; i++) {
        double angle = heading + 2 * LB_PI * (i + 0.5) / RIM_STEPS;
        lb_place end = lb_cos(angle - heading) > 0 ? toe : heel;
        rim[i] = lb_place_add(end, (lb_place){lb_sin(angle), 0, lb_cos(angle)}, radius);
    }
}

static void add_print(st_shot *shot, const st_footwork *footwork, const st_footing *footing, const lb_contact *contact,
                      uint32_t color) {
    int32_t middle = (contact->first + contact->last) / 2;
    lb_place rim[RIM_STEPS + 1];
    make_oval(on_ground(footing, foot_at(footwork, contact->leg, LB_HEEL, middle)),
              on_ground(footing, foot_at(footwork, contact->leg, LB_TOE, middle)), 0.055 * footwork->body.leg_length,
              rim);
    shot->is_on_top = false;
    for (int i = 2; i < RIM_STEPS; i++) {
        st_shot_add_triangle(shot, rim[0], rim[i - 1], rim[i], color);
    }
}

static void add_rings(st_shot *shot, const st_footwork *footwork, const st_footing *footing, int32_t leg,
                      uint32_t color) {
    const lb_contacts *contacts = &footwork->contacts;
    int32_t step =
        (int32_t)lb_clamp(footing->time / contacts->paths.interval + 1e-3, 0, contacts->paths.step_count - 1);
    shot->is_on_top = true;
    for (lb_foot_point point = LB_HEEL; point < LB_FOOT_POINTS; point++) {
        lb_place centre = on_ground(footing, foot_at(footwork, leg, point, step)), rim[RIM_STEPS + 1];
        make_oval(centre, centre, 0.08 * footwork->body.leg_length, rim);
        for (int i = 0; (contacts->down[leg][step] >> point & 1) && i < RIM_STEPS; i++) {
            st_shot_add_line(shot, rim[i], rim[i + 1], 2.5, color);
        }
    }
}

void st_shot_add_contacts(st_shot *shot, const st_footwork *footwork, const st_footing *footing) {
    for (int32_t i = 0; i < footwork->contacts.count; i++) {
        const lb_contact *contact = &footwork->contacts.items[i];
        // Across a cycle's seam, a contact also covers the clip's start.
        bool is_now = (footing->time >= contact->start && footing->time <= contact->end) ||
                      footing->time + footwork->duration < contact->end;
        double away = is_now ? 0 : lb_max(contact->start - footing->time, footing->time - contact->end);
        uint32_t color = contact->slide > footwork->most_slide ? SLIDE_COLOR : PLANTED_COLOR;
        // Where the ground runs under the body, a foot has no one place.
        if (away < PRINT_SECONDS && !footwork->contacts.is_in_place) {
            add_print(shot, footwork, footing, contact, st_with_opacity(color, 0.6 * (1 - away / PRINT_SECONDS)));
        }
        if (is_now) {
            add_rings(shot, footwork, footing, contact->leg, st_with_opacity(color, 1));
        }
    }
}
