#include "support/composing.h"

#include "core/matrix.h"
#include "runtime/playback/placement.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define MOST_FILES 64

static struct {
    const char *name;
    const lb_document *document;
} files[MOST_FILES];

static lb_arena *lasting;

static void release(void) {
    lb_arena_release(lasting);
}

static lb_arena *lasting_arena(void) {
    if (!lasting) {
        lasting = lb_arena_create(NULL, NULL);
        require(lasting && atexit(release) == 0);
    }
    return lasting;
}

static size_t find_file(const char *name) {
    size_t index = 0;
    while (files[index].name && strcmp(files[index].name, name) != 0) {
        require(++index < MOST_FILES);
    }
    return index;
}

void offer_file(const char *name, const lb_document *document) {
    size_t index = find_file(name);
    files[index].name = lb_arena_string(lasting_arena(), name, NULL);
    files[index].document = document;
    require(lb_arena_hold(lasting_arena(), document->arena, NULL));
}

const lb_document *offer_asset(const char *name, const char *members) {
    lb_document *document = read_text(name, asset_text(name, members), NULL);
    offer_file(name, document);
    lb_destroy_document(document);
    return document;
}

static lb_result load(void *user, const char *path, lb_document **document, lb_error *error) {
    (void)user;
    *document = (lb_document *)files[find_file(path)].document;
    if (!*document) {
        lb_error_set(error, LB_ERROR_INVALID, "%s: there is no such file", path);
        return LB_ERROR_INVALID;
    }
    lb_arena_retain((*document)->arena);
    return LB_OK;
}

lb_loader offered_files(void) {
    return (lb_loader){load, NULL};
}

lb_evaluator *try_evaluator(const lb_document *composition) {
    const lb_context context = {.listener = start_listening(), .error = &heard.error};
    return lb_create_evaluator(lasting_arena(), composition, &(lb_evaluator_def){.loader = offered_files()}, &context);
}

lb_evaluator *composed(const char *format, ...) {
    char members[16384];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof members);
    lb_evaluator *evaluator = try_evaluator(offer_asset("main.comp.json", members));
    require_success(evaluator, &heard.error);
    return evaluator;
}

lb_vec3 place_at(lb_evaluator *evaluator, const char *joint, double time) {
    lb_joint_id id = lb_skeleton_find_joint(lb_pack_skeleton(lb_evaluator_pack(evaluator)), joint);
    require(id != LB_NONE);
    const lb_composed moment = lb_evaluate(evaluator, time);
    lb_vec3 own = lb_matrix_column(&lb_pose_to_model(moment.pose)[id], 3);
    lb_travel place =
        lb_placement_moved(moment.placement, (lb_placement){{own.x, own.y, own.z}, LB_QUAT_IDENTITY}).position;
    return (lb_vec3){(float)place.x, (float)place.y, (float)place.z};
}
