/* The draws that take an image from the pages to its plane, and back. They go ahead of the queue. */
#ifndef RG_CONSOLE_MOVES_H
#define RG_CONSOLE_MOVES_H

#include "console/memory.h"

bool rg_console_load_box(rg_console *console, const rg_console_resident *resident, rg_rect box,
                         rg_error *error);
/* The resident's snapshot must hold all that was drawn. */
bool rg_console_store_drawn(rg_console *console, const rg_console_resident *resident, rg_error *error);

#endif
