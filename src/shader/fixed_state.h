/* What OpenGL's fixed-function state means here: the attributes that the built-in inputs read, and the
   matrices that follow from others. */
#ifndef RG_SHADER_FIXED_STATE_H
#define RG_SHADER_FIXED_STATE_H

#include "maths/matrix.h"
#include "raster/frame.h"

#include <stdint.h>

enum { RG_TEXTURE_MATRICES = 8 };

typedef struct {
    rg_matrix model_view, projection, both; /* the last is gl_ModelViewProjectionMatrix */
    rg_matrix texture[RG_TEXTURE_MATRICES];
} rg_fixed_matrices;

/* The mesh's name for an input of a vertex shader: "position" for gl_Vertex. Most are their own. */
const char *rg_fixed_attribute(const char *input);

/* The same for raylib's names, such as vertexPosition. They are their own in a draw that has any of them. */
const char *rg_raylib_attribute(const rg_frame *frame, const rg_draw_desc *draw, const char *input);

/* All identity. */
rg_fixed_matrices rg_fixed_matrices_default(void);

/* The value of a built-in uniform such as gl_NormalMatrix, in the upper left part. `element` counts in
   gl_TextureMatrix and its forms. False if the name is no such matrix. A matrix without an inverse has the
   identity in its place. */
bool rg_fixed_matrix(const rg_fixed_matrices *matrices, const char *name, uint32_t element, rg_matrix *value);

#endif
