/* What scenes, JSON frames and explanations call the values of the frame's enums. Each list is indexed by
   its enum and ends with NULL. */
#ifndef RG_RASTER_NAMES_H
#define RG_RASTER_NAMES_H

extern const char *const rg_topology_names[];
extern const char *const rg_format_names[];
extern const char *const rg_texture_kind_names[];
extern const char *const rg_sampler_type_names[]; /* as in GLSL */
extern const char *const rg_filter_names[];
extern const char *const rg_mipmap_names[];
extern const char *const rg_wrap_names[];
extern const char *const rg_compare_names[];
extern const char *const rg_factor_names[];
extern const char *const rg_equation_names[];
extern const char *const rg_blend_mode_names[];
extern const char *const rg_stencil_action_names[];
extern const char *const rg_snapshot_source_names[];
extern const char *const rg_cull_names[];
extern const char *const rg_command_kind_names[];
extern const char *const rg_stage_names[];

#endif
