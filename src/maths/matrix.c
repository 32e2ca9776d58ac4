#include "maths/matrix.h"

#include "maths/maths.h"

#include <math.h>
#include <stddef.h>

#define AT(matrix, row, column) ((matrix).at[(column)*4 + (row)])

rg_matrix rg_matrix_identity(void)
{
    return rg_matrix_scale(1, 1, 1);
}

void rg_matrix_apply(const rg_matrix *matrix, const double vector[4], double result[4])
{
    double x = vector[0], y = vector[1], z = vector[2], w = vector[3];
    for (int row = 0; row < 4; row++)
        result[row] = AT(*matrix, row, 0) * x + AT(*matrix, row, 1) * y + AT(*matrix, row, 2) * z +
                      AT(*matrix, row, 3) * w;
}

rg_matrix rg_matrix_multiply(const rg_matrix *a, const rg_matrix *b)
{
    rg_matrix product;
    for (size_t column = 0; column < 4; column++)
        rg_matrix_apply(a, &AT(*b, 0, column), &AT(product, 0, column));
    return product;
}

rg_matrix rg_matrix_transpose(const rg_matrix *matrix)
{
    rg_matrix result;
    for (int i = 0; i < 16; i++)
        result.at[i] = AT(*matrix, i / 4, i % 4);
    return result;
}

static double cofactor(const rg_matrix *matrix, int row, int column)
{
    double m[9];
    for (int i = 0; i < 9; i++)
        m[i] = AT(*matrix, i / 3 + (i / 3 >= row), i % 3 + (i % 3 >= column));
    double minor = m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) +
                   m[2] * (m[3] * m[7] - m[4] * m[6]);
    return (row + column) % 2 ? -minor : minor;
}

bool rg_matrix_invert(const rg_matrix *matrix, rg_matrix *inverse)
{
    double determinant = 0;
    for (int column = 0; column < 4; column++)
        determinant += AT(*matrix, 0, column) * cofactor(matrix, 0, column);
    if (determinant == 0 || !isfinite(determinant))
        return false;
    rg_matrix result;
    for (int i = 0; i < 16; i++)
        result.at[i] = cofactor(matrix, i / 4, i % 4) / determinant;
    *inverse = result;
    return true;
}

rg_matrix rg_matrix_translate(double x, double y, double z)
{
    return (rg_matrix){{[0] = 1, [5] = 1, [10] = 1, [12] = x, [13] = y, [14] = z, [15] = 1}};
}

rg_matrix rg_matrix_scale(double x, double y, double z)
{
    return (rg_matrix){{[0] = x, [5] = y, [10] = z, [15] = 1}};
}

rg_matrix rg_matrix_rotate(int axis, double angle)
{
    int from = (axis + 1) % 3, to = (axis + 2) % 3;
    rg_matrix result = rg_matrix_identity();
    AT(result, from, from) = AT(result, to, to) = rg_cos(angle);
    AT(result, to, from) = rg_sin(angle);
    AT(result, from, to) = -AT(result, to, from);
    return result;
}

rg_matrix rg_matrix_perspective(double fov_y, double aspect, double near, double far)
{
    double focal = 1 / rg_tan(fov_y / 2);
    double depth = isinf(far) ? -1 : far / (near - far);
    return (rg_matrix){{[0] = focal / aspect, [5] = focal, [10] = depth, [11] = -1, [14] = near * depth}};
}

rg_matrix rg_matrix_orthographic(double left, double right, double bottom, double top, double near,
                                 double far)
{
    rg_matrix result = rg_matrix_scale(2 / (right - left), 2 / (top - bottom), 1 / (near - far));
    AT(result, 0, 3) = (left + right) / (left - right);
    AT(result, 1, 3) = (bottom + top) / (bottom - top);
    AT(result, 2, 3) = near / (near - far);
    return result;
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double result[3])
{
    for (int i = 0; i < 3; i++)
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static bool normalize(double vector[3])
{
    double length = sqrt(dot(vector, vector));
    if (length == 0 || !isfinite(length))
        return false;
    for (int i = 0; i < 3; i++)
        vector[i] /= length;
    return true;
}

bool rg_matrix_look_at(const double eye[3], const double target[3], const double up[3], rg_matrix *view)
{
    double axes[3][3] = {[2] = {eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]}};
    if (!normalize(axes[2]))
        return false;
    cross(up, axes[2], axes[0]);
    if (!normalize(axes[0]))
        return false;
    cross(axes[2], axes[0], axes[1]);

    *view = rg_matrix_identity();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            AT(*view, row, column) = axes[row][column];
        AT(*view, row, 3) = -dot(axes[row], eye);
    }
    return true;
}
