/* What a frame may hold. Anything larger is refused with RG_ERROR_LIMIT. */
#ifndef RG_RASTER_LIMITS_H
#define RG_RASTER_LIMITS_H

enum {
    RG_MAX_SIZE = 16384,            /* each side of a target or texture */
    RG_MAX_LAYERS = 2048,           /* of an array or 3D texture */
    RG_MAX_TEXTURE_BYTES = 1 << 30, /* in a texture's first level */
    RG_MAX_COLORS = 8,              /* of a target */
    RG_MAX_TARGET_BYTES = 1 << 30,  /* in all those together */
    RG_MAX_VERTICES = 1 << 25,      /* per mesh */
    RG_MAX_INDICES = 1 << 27,       /* per mesh */
    RG_MAX_ATTRIBUTES = 16,         /* per mesh, and inputs per vertex program */
    RG_MAX_PRIMITIVE_WORDS = 256,   /* constants per primitive */
    RG_MAX_BUFFER_WORDS = 1 << 26,  /* per buffer */
    RG_MAX_OBJECTS = 1 << 22,       /* each of commands, meshes, textures, buffers, programs, targets */
    RG_MAX_NAMES = 4096,            /* each of files and counters */
    RG_MAX_BINDINGS = 16,           /* textures per draw, and buffers per draw */
    RG_MAX_UNIFORM_WORDS = 1 << 16,
    RG_MAX_VARYINGS = 128, /* scalar values handed from vertex to fragment */
    RG_MAX_CLIP_DISTANCES = 8,
    RG_MAX_INSTANCES = 1 << 25, /* per draw */
    RG_MAX_INSTANCED = 1 << 30, /* each of vertices and primitives, in all of a draw's instances */
    RG_MAX_POINT_SIZE = 16384,
    RG_MAX_VIEWPORT = 32768, /* each side, and each coordinate of its corner either way */
    RG_MAX_INSTRUCTIONS = 1 << 18,
    RG_MAX_SPECIALISED_INSTRUCTIONS = 1 << 21, /* of all programs as rewritten for their draws */
    RG_MAX_VARIABLES = 1 << 14,
    RG_MAX_NESTING = 256,        /* blocks, branches and loops inside one another */
    RG_MAX_ITERATIONS = 1 << 18, /* of all loops together, per vertex or fragment */
    RG_MAX_THREADS = 256,
    RG_NAME_SIZE = 64, /* with the terminator */
    RG_LABEL_SIZE = 24,
};

#endif
