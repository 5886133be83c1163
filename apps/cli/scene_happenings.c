// The entries of a trace for orders, transitions, events and cues.
#include "scene_trace.h"

static const char *name_in(const lb_object *object, lb_id id) {
    return object->animator ? lb_library_name(object->kit->library, id) : lb_property_clip_name(object->kit->clip);
}

static void write_vector(lb_entry *entry, const char *key, lb_vec3 vector, lb_unit unit) {
    double factor = lb_unit_factor(unit);
    lb_entry_numbers(entry, key,
                     (double[]){(float)(vector.x / factor), (float)(vector.y / factor), (float)(vector.z / factor)}, 3);
}

static void write_order(lb_entry *entry, const lb_doc_order *order) {
    lb_entry_text(entry, "do", "", lb_verb_names[order->verb]);
    lb_entry_text(entry, "name", "", order->name);
    lb_entry_text(entry, "part", NULL, order->part);
    if (order->has_value) {
        lb_entry_number(entry, "value", "to", order->value);
    }
    if (order->has_over) {
        lb_entry_number(entry, "over", "over", order->over);
    }
    if (order->has_layer) {
        lb_entry_number(entry, "layer", NULL, order->layer);
    }
    if (order->has_position) {
        write_vector(entry, "position", order->position, LB_UNIT_METRES);
    }
    if (order->has_rotation) {
        write_vector(entry, "rotation", order->rotation, LB_UNIT_ANGLE);
    }
    if (order->has_pole) {
        write_vector(entry, "pole", order->pole, LB_UNIT_METRES);
    }
}

static void write_transition(lb_entry *entry, const lb_object *object, const lb_trace_entry *transition) {
    static const char *const verdicts[] = {"fired", "condition", "exit_time", "outranked", "blending", "there"};
    static const char *const phrases[] = {
        "fires",        "waits for a condition:", "waits for its exit time:",
        "is outranked", "waits for a blend",      "leads to the state that is playing"};
    lb_entry_text(entry, "from", "", name_in(object, transition->from));
    lb_entry_text(entry, "to", "->", name_in(object, transition->to));
    lb_entry_text(entry, "verdict", "", (entry->json ? verdicts : phrases)[transition->verdict]);
    if (transition->verdict == LB_VERDICT_CONDITION || transition->verdict == LB_VERDICT_EXIT_TIME) {
        lb_entry_text(entry, "parameter", "", name_in(object, transition->parameter));
        lb_entry_number(entry, "value", transition->parameter ? "is" : "at", transition->value);
        lb_entry_number(entry, "threshold", "against", transition->threshold);
    }
    lb_entry_number(entry, "layer", NULL, transition->layer);
    lb_entry_number(entry, "index", NULL, transition->transition);
}

static void write_event(lb_entry *entry, const lb_object *object, const lb_fired_event *fired) {
    const lb_event *event = fired->event;
    lb_entry_text(entry, "name", "", event ? event->name : name_in(object, fired->source));
    if (event) {
        lb_entry_text(entry, "source", "in", name_in(object, fired->source));
        lb_begin_entry_group(entry, "parameters");
        for (const lb_event_value *value = event->parameters;
             value && value < event->parameters + event->parameter_count; value++) {
            value->type >= LB_EVENT_VALUE_STRING ? lb_entry_text(entry, value->name, NULL, value->text)
                                                 : lb_entry_number(entry, value->name, NULL, value->number);
        }
        lb_end_entry_group(entry);
    }
    if (object->animator) {
        lb_entry_number(entry, "layer", NULL, fired->layer);
    }
    if (object->animator && event && (entry->json || fired->weight < 1)) {
        lb_entry_number(entry, "weight", NULL, fired->weight);
    }
    lb_entry_flag(entry, "mirrored", fired->mirrored);
    lb_entry_flag(entry, "interrupted", fired->interrupted);
}

static void write_cue(lb_entry *entry, const lb_cue *cue) {
    lb_entry_text(entry, "name", "", cue->name);
    lb_entry_text(entry, "target", "for", cue->kind == LB_CUE_SKELETAL ? "" : cue->target_name);
    if (cue->kind == LB_CUE_AUDIO || cue->kind == LB_CUE_SCRIPT) {
        lb_entry_number(entry, "amount", NULL, cue->amount);
    }
    lb_entry_flag(entry, "loop", cue->loop);
    cue->slot == LB_CUTSCENE_SLOT ? lb_entry_flag(entry, "cutscene", true)
                                  : lb_entry_number(entry, "slot", NULL, cue->slot);
}

static const char *kind_of(const lb_happening *happening) {
    static const char *const kinds[] = {"order", "transition", NULL, NULL, "effect", "lost"};
    static const char *const events[] = {"event",     "begin",   "end",     "started",
                                         "completed", "stopped", "entered", "exited"};
    static const char *const cues[] = {"completed", "skeletal", "audio", "script"};
    return happening->kind == LB_HAPPENING_EVENT ? events[happening->event.kind]
           : happening->kind == LB_HAPPENING_CUE ? cues[happening->cue.kind]
                                                 : kinds[happening->kind];
}

void lb_write_happening(lb_entry *entry, const lb_happening *happening) {
    const lb_object *object = happening->object;
    lb_begin_entry(entry, happening->time, object ? object->name : "", kind_of(happening));
    if (happening->kind == LB_HAPPENING_ORDER) {
        write_order(entry, happening->order);
    } else if (happening->kind == LB_HAPPENING_CUE) {
        write_cue(entry, &happening->cue);
    } else if (object && happening->kind == LB_HAPPENING_TRANSITION) {
        write_transition(entry, object, &happening->transition);
    } else if (object && happening->kind == LB_HAPPENING_EVENT) {
        write_event(entry, object, &happening->event);
    } else if (object && happening->kind == LB_HAPPENING_EFFECT) {
        lb_write_effect(entry, object, happening->effect);
    } else {
        lb_entry_text(entry, "what", "", happening->lost);
    }
    lb_entry_flag(entry, "refused", happening->is_refused);
    lb_end_entry(entry);
}
