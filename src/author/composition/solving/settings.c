#include "author/composition/solving/settings.h"

#include "author/assets/rig_chains.h"
#include "author/assets/types.h"
#include "author/composition/evaluation/parts.h"
#include "author/rigging/preset_rig.h"
#include "core/names.h"
#include "runtime/effects/tables.h"

#include <stdio.h>
#include <string.h>

static void destroy_document(void *document) {
    lb_destroy_document(document);
}

static const lb_document *find_rig(const lb_node_linking *linking) {
    const lb_document *character = lb_evaluator_model(linking->evaluator);
    lb_error *error = linking->context->error;
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(linking->arena), error);
    const lb_body_chains *chains = scratch ? lb_find_body_chains(character->model, scratch, error) : NULL;
    lb_document *found = chains ? lb_make_preset_rig(character, chains, linking->context) : NULL;
    lb_arena_release(scratch);
    return found && lb_arena_defer(linking->arena, destroy_document, found, error) ? found : NULL;
}

static const lb_doc_rig *make_rig(const lb_node_linking *linking) {
    const char *reference = lb_evaluator_composition(linking->evaluator)->rig;
    lb_error *error = linking->context->error;
    const lb_document *document = reference[0] ? lb_link_document(linking, reference) : find_rig(linking);
    const lb_doc_asset *asset = document ? lb_lone_asset(document) : NULL;
    if (document && (!asset || asset->type != &lb_rig_asset)) {
        lb_error_set(error, LB_ERROR_INVALID, "\"%s\" is no .rig.json", reference);
        asset = NULL;
    }
    lb_doc_rig *rig = asset ? lb_arena_copy(linking->arena, asset->value, 1, sizeof *rig, error) : NULL;
    if (!rig || !lb_write_out_chains(rig, linking->arena, error)) {
        lb_error_prefix(error, "the composition's rig");
        return NULL;
    }
    return rig;
}

const lb_doc_rig *lb_link_rig_of(const lb_node_linking *linking) {
    lb_evaluator *evaluator = linking->evaluator;
    if (!evaluator->rig) {
        lb_node_linking lasting = *linking;
        lasting.arena = evaluator->arena;
        evaluator->rig = make_rig(&lasting);
    }
    return evaluator->rig;
}

const lb_doc_constraint *lb_next_constraint(const lb_doc_rig *rig, const lb_table *solver, const char *name,
                                            const lb_doc_constraint *previous) {
    for (int32_t i = previous ? (int32_t)(previous - rig->constraints) + 1 : 0; i < rig->constraint_count; i++) {
        const lb_doc_constraint *constraint = &rig->constraints[i];
        if (lb_doc_constraint_solver(constraint)->table == solver &&
            (!name[0] || strcmp(constraint->def.name, name) == 0)) {
            return constraint;
        }
    }
    return NULL;
}

const lb_doc_constraint *lb_link_rig_constraint(const lb_node_linking *linking, const lb_table *solver,
                                                const char *name, const char *advice) {
    const lb_doc_rig *rig = lb_link_rig_of(linking);
    const lb_doc_constraint *found = rig ? lb_next_constraint(rig, solver, name, NULL) : NULL;
    lb_error *error = linking->context->error;
    if (found || !rig) {
        return found;
    }
    const lb_doc_constraint *other = lb_next_constraint(rig, solver, "", NULL);
    if (!other) {
        lb_error_set(error, LB_ERROR_INVALID, "the character's rig has no \"%s\" constraint; %s", solver->name, advice);
        return NULL;
    }
    lb_suggestion suggestion = {.typed = name};
    for (; other; other = lb_next_constraint(rig, solver, "", other)) {
        lb_suggestion_offer(&suggestion, other->def.name);
    }
    char kind[40];
    snprintf(kind, sizeof kind, "%s constraint", solver->name);
    lb_report_unknown(&suggestion, "the rig", kind, error);
    lb_error_prefix(error, "/constraint");
    return NULL;
}

/// Whether any string of a struct begins with an @, so that a node that names its own joints needs no rig.
static bool names_a_chain(const lb_table *table, const void *object) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        const char *values = lb_field_values(field, object, &count);
        for (int32_t i = 0; i < count; i++) {
            const char *value = values + (size_t)i * lb_field_value_size(field);
            if (field->type == LB_FIELD_STRING ? **(const char *const *)value == '@'
                                               : field->type == LB_FIELD_STRUCT && names_a_chain(field->table, value)) {
                return true;
            }
        }
    }
    return false;
}

bool lb_override_settings(void *def, const lb_table *solver, const void *node, const lb_table *table,
                          const lb_node_linking *linking) {
    lb_error *error = linking->context->error;
    lb_table overrides = *table;
    while (overrides.fields->offset >= solver->struct_size) {
        overrides.fields++;
        overrides.field_count--;
    }
    if (names_a_chain(&overrides, node)) {
        const lb_doc_rig *rig = lb_link_rig_of(linking);
        void *copy = rig ? lb_arena_copy(linking->arena, node, 1, table->struct_size, error) : NULL;
        if (!copy || !lb_write_out_joints(rig, &overrides, copy, linking->arena, error)) {
            return false;
        }
        node = copy;
    }
    for (const lb_field *field = overrides.fields; field < overrides.fields + overrides.field_count; field++) {
        if (!lb_field_is_default(field, node)) {
            lb_copy_effect_field(field, def, node);
        }
    }
    return true;
}
