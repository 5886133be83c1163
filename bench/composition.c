// Bakes and scrubs a minute of the demo character in eight layers: cross-faded clips, a masked clip, an additive clip,
// a path over a hill, foot IK, a hand's IK, a look-at and jiggle. Times are of the processor.
// Usage: bench_composition
#include "author/bake/bake.h"
#include "author/demo/demo.h"
#include "support/check.h"
#include "support/composing.h"
#include "support/dice.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define SECONDS 60
#define BAKES 7
#define SCRUBS 2000
#define GROUND_CELLS 100

#define LAYER(name, members, node)                                                                                     \
    ", {'name': '" name "', " members "'blocks': [{'name': '" name "', 'duration': 60, " node "}]}"

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void offer_ground(void) {
    lb_buffer text = lb_buffer_make(NULL);
    for (int z = 0; z <= GROUND_CELLS; z++) {
        for (int x = 0; x <= GROUND_CELLS; x++) {
            lb_buffer_printf(&text, "v %d %.3f %d\n", x - GROUND_CELLS / 2, 0.4 + 0.2 * (sin(x * 0.9) + sin(z * 0.7)),
                             z - 5);
        }
    }
    for (int cell = 0; cell < GROUND_CELLS * GROUND_CELLS; cell++) {
        int corner = 1 + cell + cell / GROUND_CELLS;
        lb_buffer_printf(&text, "f %d %d %d %d\n", corner, corner + GROUND_CELLS + 1, corner + GROUND_CELLS + 2,
                         corner + 1);
    }
    lb_buffer_append(&text, "", 1);
    lb_document *ground = read_text("ground.obj", (const char *)text.data, NULL);
    offer_file("ground.obj", ground);
    lb_destroy_document(ground);
    lb_buffer_free(&text);
}

static const lb_document *offer_composition(void) {
    lb_buffer text = lb_buffer_make(NULL);
    lb_buffer_append_string(&text, "'model': 'hero.glb', 'objects': [{'name': 'Ground', 'model': 'ground.obj'}], "
                                   "'layers': [{'name': 'Gait', 'blocks': [");
    for (int i = 0; i < SECONDS / 5; i++) {
        lb_buffer_printf(
            &text,
            "%s{'name': 'G%d', 'start': %d, 'duration': 5, 'transition_in': %g, 'clip': {'clip': 'hero.glb#%s'}}",
            i ? ", " : "", i, 5 * i, i ? 0.5 : 0, i % 2 ? "Run" : "Walk");
    }
    static const char *const layers[] = {
        LAYER("Wave", "'mask': 'arm.mask.json', ", "'clip': {'clip': 'hero.glb#Wave', 'extrapolation': 'loop'}"),
        LAYER("Breath", "'mode': 'additive', ", "'clip': {'clip': 'hero.glb#Idle'}"),
        LAYER("Path", "",
              "'trajectory': {'snap_to_ground': true, 'bank': 1, 'path': {'points': [{'position': [0, 0, 0]}, "
              "{'position': [30, 0, 30]}, {'position': [-30, 0, 60]}, {'position': [0, 0, 90]}]}}"),
        LAYER("Feet", "", "'foot_ik': {}"),
        LAYER("Hand", "",
              "'ik': {'effectors': [{'chain': 'left_arm', 'space': 'root', 'keys': [{'position': [0.3, 1.1, "
              "0.3]}, {'time': 1, 'position': [0.2, 1.4, 0.3]}]}]}"),
        LAYER("Look", "", "'look_at': {'targets': [{'offset': [2, 2, 5]}]}"),
        LAYER("Jiggle", "", "'jiggle': {'roots': ['RightForeArm']}"),
    };
    for (size_t i = 0; i < LB_COUNT_OF(layers); i++) {
        lb_buffer_printf(&text, "%s%s", i ? "" : "]}", layers[i]);
    }
    lb_buffer_append(&text, "]", 2);
    const lb_document *document = offer_asset("main.comp.json", (const char *)text.data);
    lb_buffer_free(&text);
    return document;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_bakes(const lb_document *composition, double frame_rate) {
    lb_bake_def def = lb_default_bake_def();
    def.frame_rate = frame_rate;
    def.has_frame_rate = true;
    double seconds[BAKES];
    for (int i = 0; i < BAKES; i++) {
        double start = cpu_seconds();
        lb_evaluator *evaluator = try_evaluator(composition);
        lb_document *baked =
            evaluator ? lb_bake_clip(evaluator, &def, "Baked", &(lb_context){.error = &heard.error}) : NULL;
        seconds[i] = cpu_seconds() - start;
        require_success(baked, &heard.error);
        lb_destroy_document(baked);
    }
    qsort(seconds, BAKES, sizeof *seconds, compare);
    printf("link and bake at %3.0f fps: %6.1f ms, %4.0fx real time\n", frame_rate, 1000 * seconds[BAKES / 2],
           SECONDS / seconds[BAKES / 2]);
}

static void time_scrubs(const lb_document *composition) {
    static double seconds[SCRUBS];
    lb_evaluator *evaluator = try_evaluator(composition);
    double start = cpu_seconds();
    lb_evaluate(evaluator, SECONDS);
    printf("first scrub to the end:   %6.1f ms\n", 1000 * (cpu_seconds() - start));
    dice d = {1};
    for (int i = 0; i < SCRUBS; i++) {
        start = cpu_seconds();
        lb_evaluate(evaluator, roll(&d, 0, SECONDS));
        seconds[i] = cpu_seconds() - start;
    }
    qsort(seconds, SCRUBS, sizeof *seconds, compare);
    printf("%d later scrubs:        %6.2f ms median, %.2f ms at worst\n", SCRUBS, 1000 * seconds[SCRUBS / 2],
           1000 * seconds[SCRUBS - 1]);
}

int main(void) {
    lb_document *demo = lb_create_demo(NULL, &heard.error);
    require_success(demo, &heard.error);
    offer_file("hero.glb", demo);
    lb_destroy_document(demo);
    offer_asset("arm.mask.json",
                "'other_joints': 0, 'joints': [{'path': 'RightShoulder', 'weight': 1, 'branch': true}]");
    offer_ground();
    const lb_document *composition = offer_composition();
    time_bakes(composition, 30);
    time_bakes(composition, 60);
    time_scrubs(composition);
    return 0;
}
