// The studio's style sheet and icons, in light and dark.
#ifndef ST_SHELL_THEME_H
#define ST_SHELL_THEME_H

/// Call it once, after the display is open.
void st_load_theme(void);

/// Makes the theme light or dark as the settings say, from now on.
void st_follow_theme_setting(void);

#endif
