// limber-studio: the desktop editor, which "limber studio" starts.
#include "shell/application.h"
#include "viewport/painter.h"

int main(int count, char **arguments) {
    int status = st_run_studio(count, arguments);
    st_stop_painter();
    return status;
}
