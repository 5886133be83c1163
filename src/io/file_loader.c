#include "io/file_loader.h"

static lb_result load(void *def, const char *path, lb_document **document, lb_error *error) {
    return lb_load_document(path, def, document, error);
}

lb_loader lb_file_loader(const lb_load_def *def) {
    return (lb_loader){load, (void *)def};
}
