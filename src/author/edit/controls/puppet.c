#include "author/edit/controls/puppet.h"

#include "author/assets/rig_chains.h"
#include "author/assets/types.h"
#include "author/pack/binding.h"
#include "author/rigging/bare_rig.h"
#include "runtime/rig/rig.h"

#include <string.h>

const lb_field lb_puppet_fields[2] = {
    {LB_FIELD(lb_puppet_options, rig, STRING), .is_path = true, .required = true,
     .help = "The .rig.json that has the control rig."},
    {LB_FIELD(lb_puppet_options, constraint, STRING), .help = "That constraint's name, if the file has several."},
};

static bool choose_constraint(const lb_doc_rig *rig, const char *name, int32_t *chosen, lb_edit *edit) {
    const char *names = "";
    int32_t matches = 0;
    for (int32_t i = 0; names && i < rig->constraint_count; i++) {
        const lb_doc_constraint *constraint = &rig->constraints[i];
        if (constraint->has_control && (!name[0] || strcmp(constraint->def.name, name) == 0)) {
            *chosen = i;
            matches++;
        }
        if (constraint->has_control && strlen(names) < 200) {
            names = lb_arena_format(edit->scratch, edit->error, "%s%s\"%.60s\"", names, names[0] ? ", " : "",
                                    constraint->def.name);
        }
    }
    if (!names || matches == 1) {
        return names != NULL;
    }
    return names[0] ? lb_fail(edit->error, LB_ERROR_ARGUMENT, "give --constraint as one of %s", names)
                    : lb_fail(edit->error, LB_ERROR_ARGUMENT, "none of its constraints is a control rig");
}

// The skeleton has no clips' curves, so the variables are the rig's values alone.
static bool link_to_model(lb_puppet *puppet, const char *name) {
    lb_edit *edit = puppet->edit;
    puppet->rig = lb_new_bare_rig(puppet->model, edit->scratch, &puppet->skeleton, edit->error);
    puppet->id = lb_id_of(name);
    lb_constraint_def constraint = lb_default_constraint_def();
    constraint.kind = LB_SOLVER_CONTROL;
    constraint.name = name;
    constraint.solver = puppet->def;
    constraint.fade = 0;
    if (!puppet->rig || !lb_rig_register_type(puppet->rig, &constraint, &lb_control_solver, edit->error)) {
        return false;
    }
    puppet->linked = lb_rig_find(puppet->rig, puppet->id)->constraint->solver.setup;
    return true;
}

static bool add_control_nodes(lb_puppet *puppet, const char *name) {
    lb_edit *edit = puppet->edit;
    const lb_control_rig *linked = puppet->linked;
    int32_t *nodes = LB_NEW(edit->scratch, int32_t, (size_t)linked->control_count, edit->error), added = 0;
    for (int32_t i = 0; nodes && i < linked->control_count; i++) {
        lb_joint_id own = linked->controls[i].node;
        nodes[i] = own == LB_NONE ? puppet->model->node_count + added++ : lb_puppet_node(puppet, own);
    }
    lb_model *model = added > 0 ? lb_model_derive(edit->document->arena, puppet->model, added, edit->error) : NULL;
    if (!model) {
        return nodes && added == 0;
    }
    for (int32_t i = 0; i < linked->control_count; i++) {
        const lb_linked_control *control = &linked->controls[i];
        if (control->node != LB_NONE) {
            continue;
        }
        lb_node *node = &model->nodes[model->node_count++];
        *node = lb_default_node();
        node->rest = control->local;
        node->parent = control->parent < linked->joint_count ? lb_puppet_node(puppet, control->parent)
                                                             : nodes[control->parent - linked->joint_count];
        node->name = lb_arena_string(model->arena, puppet->def->controls[i].name, edit->error);
        if (!node->name) {
            return false;
        }
    }
    puppet->model = model;
    return lb_model_finish(model, edit->error) && link_to_model(puppet, name);
}

static bool link_rig(lb_puppet *puppet, const lb_document *file, const char *name) {
    lb_edit *edit = puppet->edit;
    const lb_doc_asset *asset = lb_lone_asset(file);
    if (!asset || asset->type != &lb_rig_asset) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "it is not a rig");
    }
    lb_doc_rig rig = *(const lb_doc_rig *)asset->value;
    int32_t index = 0;
    if (!choose_constraint(&rig, name, &index, edit) || !lb_write_out_chains(&rig, edit->scratch, edit->error)) {
        return false;
    }
    lb_doc_constraint *constraint = &rig.constraints[index];
    constraint->control.size = sizeof constraint->control;
    puppet->def = &constraint->control;
    return link_to_model(puppet, constraint->def.name) && add_control_nodes(puppet, constraint->def.name);
}

bool lb_open_puppet(lb_puppet *puppet, const lb_puppet_options *options, lb_edit *edit) {
    *puppet = (lb_puppet){.edit = edit, .model = edit->document->model};
    const lb_document *file = lb_edit_other_document(edit, options->rig);
    if (!file || !link_rig(puppet, file, options->constraint)) {
        return file && lb_fail_in(edit->error, "%s", options->rig);
    }
    puppet->poser = lb_poser_create(puppet->model, edit->source, NULL, edit->scratch, edit->error);
    puppet->animated = puppet->poser ? lb_new_pose(puppet->skeleton, edit->scratch, edit->error) : NULL;
    puppet->solved = puppet->animated ? lb_new_pose(puppet->skeleton, edit->scratch, edit->error) : NULL;
    puppet->is_control =
        puppet->solved ? LB_NEW(edit->scratch, bool, (size_t)puppet->model->node_count, edit->error) : NULL;
    if (!puppet->is_control) {
        return false;
    }
    for (int32_t i = 0; i < puppet->linked->control_count; i++) {
        puppet->is_control[lb_puppet_node(puppet, puppet->linked->controls[i].node)] = true;
    }
    return lb_plan_puppet_times(puppet);
}

void lb_animate_puppet(const lb_puppet *puppet, double time) {
    for (lb_joint_id joint = 0; joint < puppet->linked->joint_count; joint++) {
        lb_transform local = lb_poser_local(puppet->poser, lb_puppet_node(puppet, joint), time);
        lb_pose_set_local(puppet->animated, joint, &local);
    }
}

void lb_solve_puppet(const lb_puppet *puppet) {
    memcpy(puppet->solved->rows, puppet->animated->rows, puppet->skeleton->shape.size * sizeof(float));
    lb_rig_apply(puppet->rig, puppet->solved, NULL);
}

void lb_set_puppet_variable(const lb_puppet *puppet, int32_t variable, float value) {
    lb_rig_set_value(puppet->rig, puppet->id, lb_id_of(puppet->def->variables[variable].name), value);
}

int32_t lb_variable_of_track(const lb_puppet *puppet, const lb_track *track) {
    for (int32_t i = 0; !track->path[0] && track->curve_count == 1 && i < puppet->def->variable_count; i++) {
        if (strcmp(track->property, puppet->def->variables[i].name) == 0) {
            return i;
        }
    }
    return LB_NONE;
}

bool lb_is_control_track(const lb_puppet *puppet, const lb_track *track) {
    int32_t node = lb_track_moves_node(track) ? lb_model_find_node(puppet->model, track->path) : LB_NONE;
    return node == LB_NONE ? lb_variable_of_track(puppet, track) != LB_NONE : puppet->is_control[node];
}

bool lb_has_control_tracks(const lb_puppet *puppet, const lb_doc_clip *clip) {
    int32_t track = 0;
    while (track < clip->track_count && !lb_is_control_track(puppet, &clip->tracks[track])) {
        track++;
    }
    return track < clip->track_count;
}
