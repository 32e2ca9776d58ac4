---@meta

---@class rastergate.Shader

---At least one stage, each as a path or as text, in any version of GLSL. Without #version that is 110.
---@class rastergate.ShaderKeys
---@field vertex? string The path of a GLSL file.
---@field vertex_code? string GLSL.
---@field fragment? string The path of a GLSL file.
---@field fragment_code? string GLSL.

---A list gives a vector, a matrix or an array, and a table of names gives a struct.
---@alias rastergate.Uniform number|boolean|rastergate.Matrix|rastergate.TextureUse|table

---By the shader's names. A key may name one part, as in "levels[1]" or "lights[0].power".
---@class rastergate.Uniforms
---@field gl_ModelViewMatrix? rastergate.Matrix|table The identity by default.
---@field gl_ProjectionMatrix? rastergate.Matrix|table By default the draw's `transform`, or pixels to clip space.
---@field gl_ModelViewProjectionMatrix? rastergate.Matrix|table By default the product of those two.
---@field gl_TextureMatrix? (rastergate.Matrix|table)[]
---@field gl_ClipPlane? number[][] Eight planes, for a shader that writes gl_ClipVertex.
---@field [string] any

---Compiles GLSL. Equal keys give the same shader.
---@param stages rastergate.ShaderKeys
---@return rastergate.Shader
function gfx.shader(stages) end

---@class rastergate.ShadertoyCode
---@field path? string The path of a GLSL file.
---@field code? string GLSL.

---@alias rastergate.ShadertoyBuffer "a"|"b"|"c"|"d"

---@class rastergate.ShadertoyPass: rastergate.ShadertoyCode
---@field channels? (rastergate.ShadertoyBuffer|rastergate.TextureUse|false)[] iChannel0 to iChannel3.
---@field uniforms? table<string, rastergate.Uniform> The shader's own, or in place of those that are supplied.

---@class rastergate.ShadertoyKeys
---@field image rastergate.ShadertoyPass
---@field a? rastergate.ShadertoyPass
---@field b? rastergate.ShadertoyPass
---@field c? rastergate.ShadertoyPass
---@field d? rastergate.ShadertoyPass
---@field common? rastergate.ShadertoyCode Goes before every pass.
---@field time? number iTime is this plus iFrame / 60.
---@field steps? integer How often the passes run; 1 by default.
---@field first_frame? integer The iFrame of the first step; 0 by default.

---Fills what is being drawn to, as Shadertoy would. A pass may also be a whole shader with u_time and u_resolution.
---@param passes rastergate.ShadertoyKeys
function gfx.shadertoy(passes) end
