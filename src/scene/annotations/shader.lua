---@meta

---@class rastergate.Shader

---At least one stage, each as a path or as text.
---@class rastergate.ShaderKeys
---@field vertex? string The path of a GLSL file.
---@field vertex_code? string GLSL.
---@field fragment? string The path of a GLSL file.
---@field fragment_code? string GLSL.

---A list gives a vector, a matrix or an array, and a table of names gives a struct.
---@alias rastergate.Uniform number|boolean|rastergate.Matrix|rastergate.TextureUse|table

---Compiles GLSL. Equal keys give the same shader.
---@param stages rastergate.ShaderKeys
---@return rastergate.Shader
function gfx.shader(stages) end
