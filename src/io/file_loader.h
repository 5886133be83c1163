// The loader that reads files.
#ifndef LB_IO_FILE_LOADER_H
#define LB_IO_FILE_LOADER_H

#include "limber/edit.h"

/// It opens each path whole, with `def`, which may be NULL and must outlive it.
lb_loader lb_file_loader(const lb_load_def *def);

#endif
