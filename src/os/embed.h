/* Builds a file of the source tree into the program. */
#ifndef RG_OS_EMBED_H
#define RG_OS_EMBED_H

#include <stddef.h>

/* Defines `const char name[]`: the file's bytes and a NUL. `path` counts from the repository's root.
   Write it at the start of a line, on one line, where os.mk finds it and adds the dependency. */
#define RG_EMBED(name, path)                                                                                 \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.byte 0\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden"))), /* NOLINT(bugprone-macro-parentheses) */ \
        name##_end[] __attribute__((visibility("hidden")))

#define RG_EMBEDDED_SIZE(name) ((size_t)(name##_end - (name)))

#endif
