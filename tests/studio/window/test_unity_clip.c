#include "studio/harness/takes.h"

#include <glib.h>

#define FACE "0123456789abcdef0123456789abcdef"
#define SHEET "fedcba9876543210fedcba9876543210"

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

static void sprites_are_shown_and_picked_by_name(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"Assets/Art/face.png.meta", "guid: " FACE "\r\nTextureImporter:\r\n  spriteMode: 1\r\n"},
        {"Assets/Art/sheet.png.meta", "guid: " SHEET "\nTextureImporter:\n  internalIDToNameTable:\n  - first:\n"
                                      "      213: -77\n    second: grin\n  fileIDToRecycleName:\n    21300002: frown\n"
                                      "  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - serializedVersion: 2\n"
                                      "      name: wink\n      internalID: 55\n"},
        {"Assets/Clips/Blink.anim",
         "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n  m_Name: Blink\n"
         "  m_PPtrCurves:\n  - curve:\n    - time: 0\n      value: {fileID: 21300000, guid: " FACE ", type: 3}\n"
         "    - time: 1\n      value: {fileID: 21300002, guid: " SHEET ", type: 3}\n"
         "    attribute: m_Sprite\n    path: Face\n    classID: 212\n    script: {fileID: 0}\n  m_SampleRate: 10\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *folder = g_path_get_dirname(studio_path(files[i][0]));
        require(g_mkdir_with_parents(folder, 0700) == 0 &&
                g_file_set_contents(studio_path(files[i][0]), files[i][1], -1, NULL));
    }
    const char *path = studio_path("Assets/Clips/Blink.anim");
    studio_start(path);
    studio_panel("Key");
    studio_click("Dope sheet @ Key of Face* at 0f");
    studio_wait_for("Key List > Art/sheet.png: frown");
    studio_wait_for_value("Reference", "Art/face.png");
    studio_click("Pick Reference");
    studio_wait_for("Names > Art/sheet.png: wink");
    studio_click("Names > Art/sheet.png: grin");
    studio_save(path);
    g_autofree char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, "time: 0\n      value: {fileID: -77, guid: " SHEET ", type: 3}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {studio_test(sprites_are_shown_and_picked_by_name),
                                       studio_test(an_edited_clip_is_saved_in_its_own_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
