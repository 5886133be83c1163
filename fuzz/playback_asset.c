// Whatever is read as a playback asset, and packs with a small character, then plays. The character has the clips Idle,
// Walk and Run, the mask "upper" and the manifest "steps".
#include "author/assets/types.h"
#include "io/formats.h"
#include "playing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static lb_document *read_text(const char *path, const char *text) {
    lb_error error;
    lb_document *document =
        lb_read_document(path, &(lb_source){.bytes = {(const uint8_t *)text, strlen(text)}}, &error);
    insist(document != NULL);
    return document;
}

static const lb_document *character(void) {
    static lb_document *gathered;
    if (gathered) {
        return gathered;
    }
    const char *take = "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Zposition Yrotation\n"
                       "JOINT LeftArm { OFFSET 1 1 0 CHANNELS 1 Xrotation }\n"
                       "JOINT RightArm { OFFSET -1 1 0 CHANNELS 1 Xrotation } }\n"
                       "MOTION\nFrames: 3\nFrame Time: 0.5\n0 0 0 0 0\n1 2 90 10 20\n2 1 200 -10 0\n";
    lb_document *parts[] = {
        read_text("Idle.bvh", take), read_text("Walk.bvh", take), read_text("Run.bvh", take),
        read_text("upper.mask.json", "{\"limber\": 1, \"type\": \"mask\", \"other_joints\": 0.5}"),
        read_text("steps.manifest.json",
                  "{\"limber\": 1, \"type\": \"manifest\", \"effects\": [{\"name\": \"hum\", \"loop\": true},"
                  "{\"name\": \"step\", \"start\": 0.25, \"duration\": 0.5}]}")};
    insist(lb_gather_documents((const lb_document *const *)parts, LB_COUNT_OF(parts), NULL, &gathered, NULL) == LB_OK);
    for (size_t i = 0; i < LB_COUNT_OF(parts); i++) {
        lb_destroy_document(parts[i]);
    }
    return gathered;
}

static void pack_and_play(const lb_document *asset) {
    lb_build_def def = lb_default_build_def();
    def.layout = LB_LAYOUT_CURVES;
    lb_build *build;
    if (lb_build_pack((const lb_document *[]){character(), asset}, 2, &def, &build, NULL) == LB_OK) {
        lb_pack *pack;
        insist(lb_open_pack(lb_build_bytes(build), lb_build_size(build), NULL, &pack, NULL) == LB_OK);
        play_assets(pack);
        lb_close_pack(pack);
        lb_destroy_build(build);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
#define FILE_NAME(type, name) "in." name ".json",
    static const char *const names[] = {LB_PLAYBACK_ASSET_TYPES(FILE_NAME)};
    for (size_t i = 0; i < LB_COUNT_OF(names); i++) {
        lb_error error;
        lb_document *document = lb_read_document(names[i], &(lb_source){.bytes = {data, size}}, &error);
        if (document) {
            pack_and_play(document);
        }
        lb_destroy_document(document);
    }
    return 0;
}
