// An action, as authored and as packed: a clip, and how it plays.
#include "author/assets/action.h"

#include "author/assets/types.h"
#include "author/pack/asset_packer.h"
#include "limber/animator.h"

typedef struct doc_slot {
    const char *constraint;
    float weight, delay_in, delay_out, fade_in, fade_out;
    bool has_fade_in, has_fade_out, additive;
} doc_slot;

typedef struct doc_action {
    const char *name, *clip, *stretch, *mask, *motion, *manifest;
    doc_slot *slots;
    int32_t slot_count, layer;
    lb_loop loop;
    float speed, start_time, fade_in, fade_out;
    bool has_fade_in, has_fade_out, mirrored, inertial;
    lb_carried_list carried;
} doc_action;

const char *const lb_loop_names[] = {"as_clip", "once", "hold", "repeat", "ping_pong", NULL};

#define SECONDS .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_FADE

static const lb_field slot_fields[] = {
    {LB_FIELD(doc_slot, constraint, STRING), .required = true, .help = "Its name. A rig that lacks it is left alone."},
    {LB_FIELD(doc_slot, weight, FLOAT), .high = 1, .initial = "1", .help = "What the constraint's weight comes to."},
    {LB_FIELD(doc_slot, delay_in, FLOAT), SECONDS, .help = "From the action's start, at its speed, until it fades in."},
    {LB_FIELD(doc_slot, delay_out, FLOAT), SECONDS, .help = "From when the action begins to go until it fades out."},
    {LB_OPTIONAL(doc_slot, fade_in, has_fade_in, FLOAT), SECONDS, .help = "0 is a cut. Without it, the action's."},
    {LB_OPTIONAL(doc_slot, fade_out, has_fade_out, FLOAT), SECONDS, .help = "0 is a cut. Without it, the action's."},
    {LB_FIELD(doc_slot, additive, BOOL), .help = "Whether it adds to the weight from below, in place of replacing it."},
};
static const lb_table slot_table = LB_TABLE("slot", doc_slot, slot_fields, "What an action asks of a constraint.");

static const lb_field fields[] = {
    LB_ASSET_NAME_FIELD(doc_action),
    {LB_FIELD(doc_action, clip, STRING), .refers_to = "clip", .required = true, .help = "What it plays."},
    {LB_FIELD(doc_action, stretch, STRING), .refers_to = "clip",
     .help = "The clip whose stretch metadata it plays with. Without it, its own clip's."},
    {LB_FIELD(doc_action, layer, INT), .high = LB_MAX_LAYERS - 1, .help = "The layer that it plays on."},
    {LB_FIELD(doc_action, mask, STRING), .refers_to = "mask", .help = "The joints that it moves. Without one, all."},
    {LB_FIELD(doc_action, motion, STRING), .refers_to = "motion", .help = "Movement that is added while it plays."},
    {LB_FIELD(doc_action, manifest, STRING), .refers_to = "manifest", .help = "The effects that go with its clip."},
    {LB_FIELD(doc_action, loop, CHOICE), .choices = lb_loop_names, .help = "What happens at the clip's end."},
    {LB_FIELD(doc_action, speed, FLOAT), .low = -LB_HIGHEST_SPEED, .high = LB_HIGHEST_SPEED, .initial = "1",
     .help = "1 is as authored; negative plays backwards, from the end."},
    {LB_FIELD(doc_action, start_time, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LATEST_START,
     .help = "Where in the clip it starts."},
    {LB_OPTIONAL(doc_action, fade_in, has_fade_in, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_FADE,
     .help = "0 is a cut. Without it, a tenth of the clip."},
    {LB_OPTIONAL(doc_action, fade_out, has_fade_out, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_FADE,
     .help = "The clip's last seconds. 0 is a cut. Without it, a tenth of the clip."},
    {LB_FIELD(doc_action, mirrored, BOOL), .help = "Swaps left and right."},
    {LB_FIELD(doc_action, inertial, BOOL),
     .help = "Whether fading into it cuts, and then eases the difference in pose and velocity away."},
    {LB_LIST(doc_action, slots, slot_count, STRUCT), .table = &slot_table, .help = "The constraints that it drives."},
    LB_CARRIED_FIELD(doc_action),
};
static const lb_table table = LB_TABLE("action", doc_action, fields, "A clip, and how it plays.");

static bool check(const void *value, lb_arena *scratch, const lb_context *context) {
    const doc_action *action = value;
    if (action->slot_count > LB_MAX_ACTION_SLOTS) {
        return lb_fail(context->error, LB_ERROR_LIMIT, "/slots: an action has at most %d", LB_MAX_ACTION_SLOTS);
    }
    lb_name_map listed = {.arena = scratch};
    for (int32_t i = 0; i < action->slot_count; i++) {
        if (!lb_list_once(&listed, action->slots[i].constraint, context->error)) {
            return lb_fail_in(context->error, "/slots/%d/constraint", i);
        }
    }
    return true;
}

static lb_span write_slots(lb_pack_writer *writer, const doc_action *action) {
    lb_span slots = lb_reserve_array(writer, (size_t)action->slot_count, sizeof(lb_stored_slot));
    for (int32_t i = 0; i < action->slot_count; i++) {
        const doc_slot *slot = &action->slots[i];
        const lb_stored_slot stored = {.constraint = lb_write_text(writer, slot->constraint),
                                       .weight = slot->weight,
                                       .delay_in = slot->delay_in,
                                       .delay_out = slot->delay_out,
                                       .fade_in = slot->has_fade_in ? slot->fade_in : LB_AUTOMATIC_FADE,
                                       .fade_out = slot->has_fade_out ? slot->fade_out : LB_AUTOMATIC_FADE,
                                       .additive = slot->additive};
        lb_write_item(writer, slots, (size_t)i, &stored, sizeof stored);
    }
    return slots;
}

static bool pack(lb_asset_packer *packer, const void *value) {
    const doc_action *action = value;
    lb_stored_action head = {.layer = action->layer,
                             .speed = action->speed,
                             .start_time = action->start_time,
                             .fade_in = action->has_fade_in ? action->fade_in : LB_AUTOMATIC_FADE,
                             .fade_out = action->has_fade_out ? action->fade_out : LB_AUTOMATIC_FADE,
                             .loop = (uint8_t)action->loop,
                             .mirrored = action->mirrored,
                             .inertial = action->inertial};
    head.asset = lb_begin_asset_section(packer, sizeof head);
    head.clip = lb_write_reference(packer, action->clip);
    head.stretch = lb_write_reference(packer, action->stretch);
    head.mask = lb_write_reference(packer, action->mask);
    head.motion = lb_write_reference(packer, action->motion);
    head.manifest = lb_write_reference(packer, action->manifest);
    head.slots = write_slots(packer->writer, action);
    return lb_end_asset_section(packer, &head, sizeof head);
}

const lb_asset_type lb_action_asset = {.own = &table, .check = check, .pack = pack, .section = LB_SECTION_ACTION};
