// The sections of masks, actions and override sets, and what the sections of all assets share.
#include "runtime/pack/section.h"

#include "limber/library.h"

void lb_index_asset(lb_section *section, lb_section_kind kind) {
    const lb_stored_asset *stored = LB_SECTION_HEAD(section, lb_stored_asset);
    const char *name = stored ? lb_section_text(section, stored->name) : "";
    if (lb_section_expect(section, name[0], "name")) {
        section->pack->assets[section->pack->asset_count++] =
            (lb_packed_asset){kind, lb_id_of(name), name, section->bytes, section->size};
    }
}

const lb_packed_asset *lb_pack_find_asset(const lb_pack *pack, lb_section_kind kind, lb_id id) {
    for (int32_t i = 0; i < pack->asset_count; i++) {
        if (pack->assets[i].kind == kind && pack->assets[i].id == id) {
            return &pack->assets[i];
        }
    }
    return NULL;
}

static void check_weights(lb_section *section, lb_span span) {
    const float *weights = LB_SECTION_ARRAY(section, span, float, "weights");
    for (uint32_t i = 0; weights && i < span.count; i++) {
        lb_section_expect(section, lb_is_within(weights[i], 0, 1), "weights");
    }
}

void lb_read_mask_section(lb_section *section) {
    const lb_stored_mask *stored = LB_SECTION_HEAD(section, lb_stored_mask);
    if (stored) {
        check_weights(section, stored->joints);
        check_weights(section, stored->curves);
    }
}

// Its numbers are checked when a library is made, as those of an action made in code are.
void lb_read_action_section(lb_section *section) {
    const lb_stored_action *stored = LB_SECTION_HEAD(section, lb_stored_action);
    if (stored) {
        lb_section_expect(section, lb_section_text(section, stored->clip)[0], "clip");
        lb_section_text(section, stored->mask);
        lb_section_text(section, stored->motion);
        lb_section_text(section, stored->manifest);
        lb_section_text(section, stored->stretch);
        lb_section_expect(section, stored->slots.count <= LB_MAX_ACTION_SLOTS, "slots");
        const lb_stored_slot *slots = LB_SECTION_ARRAY(section, stored->slots, lb_stored_slot, "slots");
        for (uint32_t i = 0; slots && i < stored->slots.count; i++) {
            lb_section_text(section, slots[i].constraint);
        }
    }
}

void lb_read_overrides_section(lb_section *section) {
    const lb_stored_overrides *stored = LB_SECTION_HEAD(section, lb_stored_overrides);
    const lb_stored_swap *swaps = stored ? LB_SECTION_ARRAY(section, stored->swaps, lb_stored_swap, "clips") : NULL;
    for (uint32_t i = 0; swaps && i < stored->swaps.count; i++) {
        lb_section_expect(
            section, lb_section_text(section, swaps[i].from)[0] && lb_section_text(section, swaps[i].to)[0], "clips");
    }
}

void lb_read_stored_mask(const lb_packed_asset *asset, lb_mask *mask) {
    const lb_stored_mask *stored = asset->head;
    const float *joints = lb_asset_array(asset, stored->joints), *curves = lb_asset_array(asset, stored->curves);
    for (lb_joint_id joint = 0; (uint32_t)joint < stored->joints.count; joint++) {
        lb_mask_set_joint(mask, joint, joints[joint]);
    }
    for (lb_curve_id curve = 0; (uint32_t)curve < stored->curves.count; curve++) {
        lb_mask_set_curve(mask, curve, curves[curve]);
    }
}
