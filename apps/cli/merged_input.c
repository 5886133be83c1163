#include "merged_input.h"

#include "core/names.h"

static const lb_field fields[] = {
    {LB_FIELD(lb_input_options, keep_names, BOOL), .help = "Names merged clips after their takes, not their files."},
};

const lb_table lb_merge_flag_table = LB_TABLE("merge", lb_input_options, fields, "How to name merged clips.");

bool lb_read_sources(int32_t count, const lb_input_options *options, const char *pack_advice, lb_sources *sources,
                     lb_invocation *call) {
    *sources = (lb_sources){LB_NEW(call->arena, const lb_document *, (size_t)count, call->error), count};
    for (int32_t i = 0; sources->documents && i < count; i++) {
        // A composition's nodes are solved for the model itself, where that is a source file.
        bool is_solved = options->composition_use == LB_COMPOSITION_RECORDED &&
                         lb_has_ending(call->operands[i], ".comp.json") && !lb_is_pack_path(options->model);
        const lb_input_options alone = {options->clip, is_solved ? options->model : NULL,
                                        .composition_use = options->composition_use, .load = options->load};
        lb_input input;
        if (!lb_read_input(call->operands[i], &alone, &input, call)) {
            return false;
        }
        if (!input.document) {
            return lb_fail(call->error, LB_ERROR_UNSUPPORTED, "%s: %s", input.path, pack_advice);
        }
        sources->documents[i] = lb_named_clip_document(&input, call);
        if (!sources->documents[i]) {
            return false;
        }
    }
    return sources->documents != NULL;
}

const lb_document *lb_merge_sources(const lb_sources *sources, const lb_document *model, bool keep_names,
                                    lb_invocation *call) {
    if (sources->count == 1 && !model) {
        return sources->documents[0];
    }
    lb_merge_def def = lb_default_merge_def();
    def.listener = call->context.listener;
    def.model = model;
    def.keep_names = keep_names || (sources->count == 1 && sources->documents[0]->origin.take_count > 1);
    lb_document *merged;
    lb_input adopted = {0};
    return lb_merge_documents(sources->documents, sources->count, &def, &merged, call->error) == LB_OK &&
                   lb_adopt_document(merged, &adopted, call)
               ? merged
               : NULL;
}
