#include "studio/harness/takes.h"

#include <glib.h>

// The door slides from 0 to 2 m in a second, at one speed.
static const char door[] = "%YAML 1.1\n"
                           "%TAG !u! tag:unity3d.com,2011:\n"
                           "--- !u!74 &7400000\n"
                           "AnimationClip:\n"
                           "  m_Name: Open\n"
                           "  serializedVersion: 6\n"
                           "  m_PositionCurves:\n"
                           "  - curve:\n"
                           "      serializedVersion: 2\n"
                           "      m_Curve:\n"
                           "      - serializedVersion: 3\n"
                           "        time: 0\n"
                           "        value: {x: 0, y: 0, z: 0}\n"
                           "        inSlope: {x: 2, y: 0, z: 0}\n"
                           "        outSlope: {x: 2, y: 0, z: 0}\n"
                           "      - serializedVersion: 3\n"
                           "        time: 1\n"
                           "        value: {x: 2, y: 0, z: 0}\n"
                           "        inSlope: {x: 2, y: 0, z: 0}\n"
                           "        outSlope: {x: 2, y: 0, z: 0}\n"
                           "      m_PreInfinity: 2\n"
                           "      m_PostInfinity: 2\n"
                           "      m_RotationOrder: 4\n"
                           "    path: Frame/Door\n"
                           "  m_SampleRate: 60\n"
                           "  m_WrapMode: 8\n"
                           "  m_AnimationClipSettings:\n"
                           "    serializedVersion: 2\n"
                           "    m_StartTime: 0\n"
                           "    m_StopTime: 1\n"
                           "    m_CycleOffset: 0.25\n"
                           "    m_LoopTime: 0\n"
                           "  m_Events: []\n";

// The text is checked, and not what our own reader makes of it.
static void an_edited_clip_is_saved_in_its_own_format(void **state) {
    (void)state;
    const char *path = studio_path("Open.anim");
    require(g_file_set_contents(path, door, -1, NULL));
    studio_start(path);
    studio_panel("Range");
    studio_fill("Start", "0");
    studio_click("Stretch");
    studio_wait_for_value("End", "120f");
    studio_panel("Clip");
    studio_click("Looping");
    studio_save(path);

    g_autofree char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, "time: 2\n"
                          "        value: {x: 2, y: 0, z: 0}\n"
                          "        inSlope: {x: 1, y: 0, z: 0}\n");
    assert_contains(text, "m_StopTime: 2\n");
    assert_contains(text, "m_LoopTime: 1\n");
    static const char *const untouched[] = {"m_Name: Open\n", "path: Frame/Door\n", "m_SampleRate: 60\n",
                                            "m_WrapMode: 8\n", "m_CycleOffset: 0.25\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(untouched); i++) {
        assert_contains(text, untouched[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {studio_test(an_edited_clip_is_saved_in_its_own_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
