#include "scene/composition_film.h"

#include "author/composition/effect_blocks.h"
#include "core/matrix.h"
#include "runtime/effects/manifest.h"
#include "scene/showing/effect_files.h"
#include "scene/showing/preview.h"

#include <stdio.h>

typedef struct drawn_object {
    int32_t index;
    lb_still_model model;
    lb_matrix *joints;
} drawn_object;

typedef struct filming {
    lb_footage footage;
    lb_evaluator *evaluator;
    /// The character, and then one for each drawn object.
    lb_player *players;
    drawn_object *objects;
    lb_matrix *joints;
    lb_buffer lines;
    lb_effect_owner owner;
    lb_showing *showing;
    lb_preview *preview;
} filming;

static const lb_matrix *pose_at(void *evaluator, double time, lb_placement *placement) {
    const lb_composed composed = lb_evaluate(evaluator, time);
    *placement = composed.placement;
    return lb_pose_to_model(composed.pose);
}

static void show_character(filming *self, double time) {
    const lb_composed composed = lb_evaluate(self->evaluator, time);
    const lb_matrix *model = lb_pose_to_model(composed.pose);
    const lb_matrix frame =
        lb_matrix_from_transform(&(lb_transform){.rotation = composed.placement.rotation, .scale = {1, 1, 1}});
    lb_player *player = self->players;
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(lb_pack_skeleton(player->pack)); joint++) {
        self->joints[joint] = lb_matrix_multiply(&frame, &model[joint]);
    }
    lb_buffer_truncate(&self->lines, 0);
    for (const lb_debug_line *line = composed.lines; line && line < composed.lines + composed.line_count; line++) {
        const lb_debug_line turned = {lb_matrix_point(&frame, line->from), lb_matrix_point(&frame, line->to),
                                      line->kind};
        lb_buffer_append(&self->lines, &turned, sizeof turned);
    }
    player->lines = (const lb_debug_line *)self->lines.data;
    player->line_count = (int32_t)(self->lines.size / sizeof(lb_debug_line));
    player->curves = lb_pose_curves(composed.pose);
    player->origin = composed.placement.position;
    self->owner = (lb_effect_owner){frame, self->joints, player->origin};
}

static void show_objects(filming *self, double time) {
    for (int32_t i = 1; i < self->footage.player_count; i++) {
        const drawn_object *object = &self->objects[i - 1];
        lb_transform place = lb_evaluator_object(self->evaluator, object->index, time);
        const lb_place origin = lb_place_move((lb_place){0}, place.translation);
        place.translation = (lb_vec3){0};
        const lb_matrix frame = lb_matrix_from_transform(&place);
        self->players[i] = lb_place_still_model(&object->model, &frame, origin, object->joints);
    }
}

// The last marker that has been passed.
static void write_caption(const lb_doc_composition *composition, double time, char caption[LB_CAPTION_CAPACITY]) {
    const lb_comp_marker *last = NULL;
    for (int32_t i = 0; i < composition->marker_count; i++) {
        const lb_comp_marker *marker = &composition->markers[i];
        last = marker->time <= time && (!last || marker->time >= last->time) ? marker : last;
    }
    snprintf(caption, LB_CAPTION_CAPACITY, "%s", last ? last->name : "");
}

static bool show(void *user, double time, lb_footage_view *view, lb_error *error) {
    filming *self = user;
    if (!lb_preview_seek(self->preview, time)) {
        return false;
    }
    show_objects(self, time);
    show_character(self, time);
    write_caption(lb_evaluator_composition(self->evaluator), time, view->caption);
    return lb_buffer_check(&self->lines, error) && lb_showing_at(self->showing, time, &view->shown);
}

// The camera frames the character alone, since ground may go on for miles.
static bool list_players(filming *self, lb_arena *arena, lb_error *error) {
    int32_t count = lb_evaluator_composition(self->evaluator)->object_count;
    const lb_pack *pack = lb_evaluator_pack(self->evaluator);
    self->joints = LB_NEW(arena, lb_matrix, (size_t)lb_skeleton_joint_count(lb_pack_skeleton(pack)), error);
    self->objects = self->joints ? LB_NEW(arena, drawn_object, (size_t)count, error) : NULL;
    self->footage.players = self->players = self->objects ? LB_NEW(arena, lb_player, (size_t)count + 1, error) : NULL;
    if (!self->players) {
        return false;
    }
    self->players[self->footage.player_count++] = (lb_player){pack, true, self->joints, .is_shown = true};
    for (int32_t i = 0; i < count; i++) {
        pack = lb_evaluator_object_pack(self->evaluator, i);
        if (pack) {
            drawn_object *object = &self->objects[self->footage.player_count++ - 1];
            object->index = i;
            object->joints = lb_make_still_model(pack, arena, &object->model, error)
                                 ? LB_NEW(arena, lb_matrix, (size_t)object->model.joint_count, error)
                                 : NULL;
            if (!object->joints) {
                return false;
            }
        }
    }
    show_objects(self, 0);
    return true;
}

static bool preview_effects(filming *self, lb_arena *arena, lb_error *error) {
    lb_evaluator *evaluator = self->evaluator;
    lb_manifest_file file = {"", .seed = lb_evaluator_composition(evaluator)->seed};
    lb_preview_def def = {self->showing,         NULL, self->footage.name, &self->owner, {pose_at, evaluator},
                          self->footage.duration};
    if (lb_compile_effects(evaluator, 0, def.duration, arena, &file.effects, &file.effect_count, error)) {
        def.manifest = lb_make_manifest(&file, lb_pack_skeleton(lb_evaluator_pack(evaluator)), arena, error);
    }
    self->preview = def.manifest ? lb_create_preview(arena, &def, error) : NULL;
    return self->preview != NULL;
}

static void free_lines(void *lines) {
    lb_buffer_free(lines);
}

const lb_footage *lb_film_composition(lb_evaluator *evaluator, const char *path, const lb_load_def *load,
                                      lb_arena *arena, const lb_context *context) {
    const lb_doc_composition *composition = lb_evaluator_composition(evaluator);
    lb_error *error = context->error;
    filming *self = LB_NEW(arena, filming, 1, error);
    if (!self) {
        return NULL;
    }
    *self = (filming){{path, lb_composition_duration(composition), composition->frame_rate, .show = show, .user = self},
                      evaluator,
                      .lines = lb_buffer_make(&context->allocator),
                      .showing = lb_create_showing(arena, load, context)};
    if (!self->showing || !lb_arena_defer(arena, free_lines, &self->lines, error) ||
        !list_players(self, arena, error)) {
        return NULL;
    }
    if (!preview_effects(self, arena, error)) {
        lb_error_prefix(error, "%s", path);
        return NULL;
    }
    self->footage.sounds = lb_showing_sounds(self->showing, &self->footage.sound_count);
    return &self->footage;
}
