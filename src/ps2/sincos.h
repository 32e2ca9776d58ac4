/* A quick sine and cosine for rotating sprites, with the same bits everywhere. */
#ifndef RG_PS2_SINCOS_H
#define RG_PS2_SINCOS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float sine, cosine;
} rg_gs_rotation;

/* Within 1e-7 up to 1e8 radians. Larger angles lose accuracy, and ones that are not finite give NaN. */
rg_gs_rotation rg_gs_sincos(float radians);

#ifdef __cplusplus
}
#endif

#endif
