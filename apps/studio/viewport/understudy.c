#include "viewport/understudy.h"

#include "author/assets/asset.h"
#include "runtime/retarget/map.h"

// Bones of one rig rest within this share of their length of the same place.
#define LIKENESS 0.1f

struct st_understudy {
    /// The first is the lead's double, whose skeleton the retargeter knows.
    st_puppet *lead, *puppet;
    st_physique *physique;
    /// By the lead's nodes: its own, or LB_NONE.
    int32_t *nodes;
    /// NULL where joints are copied.
    lb_retargeter *retargeter;
    float lead_floor, floor;
};

void st_understudy_free(st_understudy *understudy) {
    if (understudy) {
        lb_destroy_retargeter(understudy->retargeter);
        st_physique_free(understudy->physique);
        st_puppet_free(understudy->lead);
        st_puppet_free(understudy->puppet);
        g_free(understudy->nodes);
        g_free(understudy);
    }
}

// Returns the share of the lead's bones that have a partner, and sets that of those whose partner rests as they do.
static double match_nodes(st_understudy *self, double *alike_share) {
    const lb_model *lead = self->lead->model, *model = self->puppet->model;
    bool has_bones = false;
    for (int32_t node = 0; node < lead->node_count; node++) {
        has_bones |= lead->nodes[node].is_bone;
    }
    double count = 0, matched = 0, alike = 0;
    self->nodes = g_new(int32_t, (size_t)lead->node_count);
    for (int32_t node = 0; node < lead->node_count; node++) {
        int32_t partner = self->nodes[node] = lb_model_find_node(model, lead->nodes[node].path);
        if (has_bones && !lead->nodes[node].is_bone) {
            continue;
        }
        count++;
        if (partner != LB_NONE) {
            lb_vec3 rest = lead->nodes[node].rest.translation;
            matched++;
            alike += lb_vec3_distance(rest, model->nodes[partner].rest.translation) <= LIKENESS * lb_vec3_length(rest);
        }
    }
    *alike_share = alike / count;
    return matched / count;
}

static bool link_retargeter(st_understudy *self, const lb_document *lead, const lb_document *other,
                            const lb_context *context) {
    lb_retarget_def def = lb_default_retarget_def();
    def.listener = context->listener;
    lb_document *document = NULL;
    if (lb_make_retarget_map(lead, other, &def, &document, context->error) != LB_OK) {
        return false;
    }
    const lb_retarget_map *map = lb_lone_asset(document)->value;
    self->lead_floor = map->source.floor;
    self->floor = map->target.floor;
    self->retargeter = lb_link_retargeter(map, self->lead->skeleton, self->puppet->skeleton, NULL, context->error);
    lb_destroy_document(document);
    return self->retargeter != NULL;
}

st_understudy *st_understudy_new(const lb_document *lead, const lb_document *other, const lb_context *context) {
    st_understudy *self = g_new0(st_understudy, 1);
    self->lead = st_puppet_new(lead->model, context->error);
    self->puppet = self->lead ? st_puppet_new(other->model, context->error) : NULL;
    self->physique = self->puppet ? st_physique_new(self->puppet, context->error) : NULL;
    double alike = 0, matched = self->physique ? match_nodes(self, &alike) : 0;
    if (!self->physique || !(alike > 0.9 || link_retargeter(self, lead, other, context) || matched > 0.5)) {
        g_clear_pointer(&self, st_understudy_free);
    }
    return self;
}

bool st_understudy_suits(const st_understudy *understudy, const st_puppet *lead) {
    return understudy->lead->model == lead->model;
}

const st_physique *st_understudy_physique(const st_understudy *understudy) {
    return understudy->physique;
}

double st_understudy_size(const st_understudy *understudy) {
    return understudy->physique->size / (understudy->retargeter ? lb_retargeter_scale(understudy->retargeter) : 1);
}

static void copy_pose(st_understudy *self, const st_puppet *lead) {
    st_puppet *puppet = self->puppet;
    lb_pose_reset(puppet->pose);
    for (int32_t node = 0; node < lead->model->node_count; node++) {
        if (self->nodes[node] != LB_NONE) {
            lb_transform local = lb_pose_local(lead->pose, lead->plan.binding.joint_of_node[node]);
            st_puppet_set_local(puppet, self->nodes[node], local);
        }
    }
    for (lb_curve_id curve = 0; curve < lead->plan.curve_count; curve++) {
        lb_curve_id own = lb_name_map_find(&puppet->plan.binding.curves, lead->plan.curves[curve].name);
        if (own != LB_NONE) {
            lb_pose_set_curve(puppet->pose, own, lb_pose_curves(lead->pose)[curve]);
        }
    }
}

const st_puppet *st_understudy_follow(st_understudy *understudy, const st_puppet *lead, lb_root_step step) {
    st_puppet *puppet = understudy->puppet;
    if (!understudy->retargeter) {
        copy_pose(understudy, lead);
        st_puppet_place(puppet, step);
        puppet->origin = lead->origin;
        return puppet;
    }
    const lb_blend_input input = {.weight = 1, .pose = lead->pose};
    lb_pose_blend(understudy->lead->pose, &input, 1);
    lb_retarget_pose(understudy->retargeter, understudy->lead->pose, puppet->pose);
    st_puppet_place(puppet, step);
    float shrink = 1 / lb_retargeter_scale(understudy->retargeter);
    for (int32_t i = 0; i < 12 * puppet->plan.joint_count; i++) {
        puppet->matrices[i / 12].rows[i / 4 % 3][i % 4] *= shrink;
    }
    puppet->origin = lead->origin;
    puppet->origin.y += understudy->lead_floor - understudy->floor * shrink;
    return puppet;
}
