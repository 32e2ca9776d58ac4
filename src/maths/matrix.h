/* 4x4 matrices of doubles: right-handed, looking down -z, with clip z from 0 to w. Angles are radians. */
#ifndef RG_MATHS_MATRIX_H
#define RG_MATHS_MATRIX_H

#include <stdbool.h>

typedef struct {
    double at[16]; /* column after column */
} rg_matrix;

rg_matrix rg_matrix_identity(void);
/* Applies `b` first. */
rg_matrix rg_matrix_multiply(const rg_matrix *a, const rg_matrix *b);
void rg_matrix_apply(const rg_matrix *matrix, const double vector[4], double result[4]);
rg_matrix rg_matrix_transpose(const rg_matrix *matrix);
/* False if there is none. */
bool rg_matrix_invert(const rg_matrix *matrix, rg_matrix *inverse);

rg_matrix rg_matrix_translate(double x, double y, double z);
rg_matrix rg_matrix_scale(double x, double y, double z);
/* About axis 0, 1 or 2. */
rg_matrix rg_matrix_rotate(int axis, double angle);
/* `far` may be infinite. */
rg_matrix rg_matrix_perspective(double fov_y, double aspect, double near, double far);
rg_matrix rg_matrix_orthographic(double left, double right, double bottom, double top, double near,
                                 double far);
/* False if the eye is at the target or looks along `up`. */
bool rg_matrix_look_at(const double eye[3], const double target[3], const double up[3], rg_matrix *view);

#endif
