/* Elementary functions that give the same bits everywhere, which libm's do not. They use only operations
   that IEEE 754 fixes exactly. Each is within one unit in the last place, and treats zeros, infinities
   and NaN as C's function of the same name does. */
#ifndef RG_MATHS_MATHS_H
#define RG_MATHS_MATHS_H

#define RG_PI 3.14159265358979323846

double rg_sin(double x);
double rg_cos(double x);
double rg_tan(double x);
double rg_asin(double x);
double rg_acos(double x);
double rg_atan2(double y, double x);
double rg_exp(double x);
double rg_log(double x);
double rg_log2(double x);
double rg_log10(double x);
double rg_pow(double x, double y);

#endif
