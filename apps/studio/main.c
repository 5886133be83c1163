// limber-studio: the desktop editor, which "limber studio" starts.
#include "shell/application.h"

int main(int count, char **arguments) {
    return st_run_studio(count, arguments);
}
