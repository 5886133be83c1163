#include "composition_listing.h"

#include "text.h"

#include <stdlib.h>

static void add_seconds(lb_columns *columns, double seconds) {
    lb_columns_add(columns, "%.3f s", seconds);
}

static int compare_starts(const void *first, const void *second) {
    const lb_comp_block *a = *(const lb_comp_block *const *)first, *b = *(const lb_comp_block *const *)second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (a > b) - (a < b);
}

static void list_blocks(const lb_comp_layer *layer, lb_buffer *out) {
    const lb_comp_block **order = lb_allocate(&out->allocator, (size_t)layer->block_count, sizeof(void *), NULL);
    if (!order) {
        out->failed = true;
        return;
    }
    for (int32_t i = 0; i < layer->block_count; i++) {
        order[i] = &layer->blocks[i];
    }
    qsort((void *)order, (size_t)layer->block_count, sizeof(void *), compare_starts);
    lb_columns columns = lb_columns_make("llrrrrr", "Block|Node|Start|End|In|Out|Weight");
    for (int32_t i = 0; i < layer->block_count; i++) {
        const lb_comp_block *block = order[i];
        lb_columns_add(&columns, "%s", block->name);
        lb_columns_add(&columns, "%s", lb_block_node(block)->name);
        add_seconds(&columns, block->start);
        add_seconds(&columns, lb_block_end(block));
        add_seconds(&columns, block->transition_in);
        add_seconds(&columns, block->transition_out);
        lb_columns_add(&columns, "%s", block->mute ? "muted" : lb_number_phrase(block->weight, 3).text);
    }
    lb_columns_finish(&columns, "  ", out);
    lb_release(&out->allocator, (void *)order);
}

static void list_markers(const lb_doc_composition *composition, lb_buffer *out) {
    lb_columns columns = lb_columns_make("lr", NULL);
    for (int32_t i = 0; i < composition->marker_count; i++) {
        lb_buffer_append_string(out, i == 0 ? "\nMarkers\n" : "");
        lb_columns_add(&columns, "%s", composition->markers[i].name);
        add_seconds(&columns, composition->markers[i].time);
    }
    lb_columns_finish(&columns, "  ", out);
}

static void list_objects(const lb_doc_composition *composition, lb_buffer *out) {
    lb_columns columns = lb_columns_make("ll", NULL);
    for (int32_t i = 0; i < composition->object_count; i++) {
        lb_vec3 at = composition->objects[i].position;
        lb_buffer_append_string(out, i == 0 ? "\nObjects\n" : "");
        lb_columns_add(&columns, "%s", composition->objects[i].name);
        lb_columns_add(&columns, "at %g, %g, %g", at.x, at.y, at.z);
    }
    lb_columns_finish(&columns, "  ", out);
}

static void list_clips(const lb_doc_composition *composition, lb_buffer *out) {
    lb_columns columns = lb_columns_make("lrr", NULL);
    for (int32_t i = 0; i < composition->clip_count; i++) {
        const lb_doc_clip *clip = &composition->clips[i];
        lb_buffer_append_string(out, i == 0 ? "\nEmbedded clips\n" : "");
        lb_columns_add(&columns, "%s", clip->name);
        add_seconds(&columns, clip->duration);
        lb_columns_add(&columns, "%s", lb_count_phrase(clip->track_count, "track", "tracks").text);
    }
    lb_columns_finish(&columns, "  ", out);
}

void lb_list_composition(const lb_doc_composition *composition, lb_buffer *out) {
    lb_write_line(out, "%s s at %s fps, %s", lb_number_phrase(lb_composition_duration(composition), 3).text,
                  lb_number_phrase(composition->frame_rate, 3).text,
                  lb_count_phrase(composition->layer_count, "layer", "layers").text);
    for (int32_t i = 0; i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        lb_buffer_append_string(out, "\n");
        lb_write_line(out, "Layer %d, %s: %s, weight %s%s%s%s", i, layer->name,
                      layer->mode == LB_LAYER_ADDS ? "additive" : "override", lb_number_phrase(layer->weight, 3).text,
                      layer->mask[0] ? ", masked" : "", layer->mute ? ", muted" : "", layer->solo ? ", solo" : "");
        if (layer->block_count > 0) {
            list_blocks(layer, out);
        }
    }
    list_markers(composition, out);
    list_objects(composition, out);
    list_clips(composition, out);
}
