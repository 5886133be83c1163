// The entries of a trace for effects.
#include "scene_trace.h"

#include "runtime/effects/manifest.h"

static void write_value(lb_entry *entry, const char *key, const char *label, const lb_effect_value *value) {
    const lb_vec3 vector = value->vector;
    if (value->type == LB_EFFECT_VECTOR || value->type == LB_EFFECT_COLOR) {
        lb_entry_numbers(entry, key, (double[]){vector.x, vector.y, vector.z, value->alpha},
                         value->type == LB_EFFECT_COLOR ? 4 : 3);
    } else if (value->type == LB_EFFECT_STRING || value->type == LB_EFFECT_REFERENCE) {
        lb_entry_text(entry, key, label, value->text);
    } else {
        double whole = value->type == LB_EFFECT_INT ? value->integer : value->flag;
        lb_entry_number(entry, key, label, value->type == LB_EFFECT_FLOAT ? value->number : whole);
    }
}

static void write_start(lb_entry *entry, const lb_effect *effect) {
    const lb_effect_def *def = effect->def;
    const lb_travel at = effect->placement.position;
    lb_entry_numbers(entry, "position", (double[]){at.x, at.y, at.z}, 3);
    if (effect->age > 0) {
        lb_entry_number(entry, "age", NULL, effect->age);
    }
    if (def->kind == LB_EFFECT_AUDIO) {
        lb_entry_number(entry, "volume", NULL, effect->volume);
        lb_entry_number(entry, "pitch", NULL, effect->pitch);
    }
    lb_entry_text(entry, "method", NULL, def->kind == LB_EFFECT_SCRIPT ? def->method : "");
    if (def->kind == LB_EFFECT_VFX || def->kind == LB_EFFECT_SCRIPT) {
        lb_begin_entry_group(entry, "values");
        for (int32_t i = 0; i < def->value_count; i++) {
            write_value(entry, def->values[i].name, NULL, &def->values[i]);
        }
        lb_end_entry_group(entry);
    }
}

static void write_change(lb_entry *entry, const lb_effect_change *change) {
    static const char *const targets[] = {"spawned", "root", "bone"};
    lb_entry_text(entry, "target", "on", targets[change->target]);
    lb_entry_text(entry, "bone", "", change->target == LB_CHANGE_BONE ? change->bone : "");
    lb_entry_text(entry, "component", NULL, change->component);
    lb_entry_text(entry, change->calls ? "calls" : "sets", NULL, change->value.name);
    if (!change->calls || !change->no_argument) {
        write_value(entry, "value", change->calls ? "with" : "to", &change->value);
    }
}

void lb_write_effect(lb_entry *entry, const lb_object *object, const lb_effect_command *command) {
    static const char *const steps[] = {"start", "update", "change", "stop", "resume"};
    static const char *const endings[] = {"finished", "released", "interrupted", "cancelled"};
    const lb_effect_def *def = command->effect.def;
    lb_entry_text(entry, "step", "", steps[command->step]);
    lb_entry_text(entry, "type", "", lb_effect_kind_names[def->kind]);
    lb_entry_text(entry, "name", "", def->name);
    lb_entry_text(entry, "source", "in", lb_library_name(object->kit->library, command->action));
    if (command->step == LB_EFFECT_STOP) {
        lb_entry_text(entry, "ending", "", endings[command->ending]);
    } else if (command->step == LB_EFFECT_CHANGE) {
        write_change(entry, command->change);
    } else {
        lb_entry_text(entry, "asset", NULL, lb_effect_asset(def, def->kind));
        write_start(entry, &command->effect);
    }
}
