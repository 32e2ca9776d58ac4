---@meta

---@class rastergate.Mesh
---@class rastergate.Sampler
---@class rastergate.Material

---@class rastergate.Texture
---@field width integer
---@field height integer
---@field layers integer Layers, slices or faces; 1 for a 2D texture.

---@class rastergate.Target
---@field width integer
---@field height integer

---@alias rastergate.Color number[] Red, green, blue and perhaps alpha, from 0 to 1.
---@alias rastergate.Filter "nearest"|"linear"
---@alias rastergate.Wrap "repeat"|"clamp"|"mirror"
---@alias rastergate.Compare "off"|"never"|"less"|"less_equal"|"equal"|"not_equal"|"greater"|"greater_equal"|"always"
---@alias rastergate.Factor "zero"|"one"|"src_color"|"one_minus_src_color"|"src_alpha"|"one_minus_src_alpha"|"dst_color"|"one_minus_dst_color"|"dst_alpha"|"one_minus_dst_alpha"|"constant_color"|"one_minus_constant_color"|"constant_alpha"|"one_minus_constant_alpha"|"src_alpha_saturate"
---@alias rastergate.StencilAction "keep"|"zero"|"replace"|"increment"|"decrement"|"increment_wrap"|"decrement_wrap"|"invert"
---@alias rastergate.Image rastergate.Texture|rastergate.Target|string A string is the path of a PNG.
---@alias rastergate.TextureUse rastergate.Image|{ texture: rastergate.Image, sampler?: rastergate.Sampler|rastergate.SamplerKeys }

---@class rastergate.SamplerKeys
---@field filter? rastergate.Filter
---@field min_filter? rastergate.Filter
---@field mag_filter? rastergate.Filter
---@field mipmap? "none"|"nearest"|"linear"
---@field wrap? rastergate.Wrap
---@field wrap_u? rastergate.Wrap
---@field wrap_v? rastergate.Wrap
---@field wrap_w? rastergate.Wrap For a 3D texture.
---@field compare? rastergate.Compare For a sampler2DShadow, with the shader's value on the left.

---@alias rastergate.Pixels string|fun(x: integer, y: integer, layer: integer): number, number?, number?, number?

---@class rastergate.TextureKeys
---@field kind? "2d"|"array"|"3d"|"cube"
---@field format? "rgba8"|"srgb8"|"rgba16f"|"rgba32f"|"depth"
---@field path? string|string[] A PNG, or one for each layer, in place of `size` and `pixels`.
---@field size? integer[] With a third number for an array or a 3D texture.
---@field pixels? rastergate.Pixels Little-endian texels, top row first, layer after layer.
---@field levels? (rastergate.Pixels|string[])[] Each mipmap level, in place of `pixels`. A list holds paths.
---@field origin? "top_left"|"bottom_left" Where (0, 0) lies.

---@class rastergate.Layout
---@field format string Such as "float3" or "unorm8x4".
---@field offset? integer In bytes, from the start of a vertex.

---@class rastergate.Packed: rastergate.Layout
---@field bytes string Little-endian.
---@field stride? integer

---@alias rastergate.Attributes table<string, number[]|number[][]|rastergate.Matrix[]|rastergate.Packed>

---@class rastergate.MeshKeys
---@field position? number[][]|rastergate.Packed Two to four numbers each.
---@field uv? number[][]|rastergate.Packed
---@field color? rastergate.Color[]|rastergate.Packed
---@field normal? number[][]|rastergate.Packed
---@field attributes? rastergate.Attributes More inputs for a vertex shader.
---@field vertices? string Interleaved attributes, as `layout` and `stride` describe them.
---@field layout? table<string, rastergate.Layout>
---@field stride? integer
---@field indices? integer[]|{ bytes: string, format: "uint8"|"uint16"|"uint32" } From 0.
---@field topology? "triangles"|"strip"|"fan"|"points"|"lines"|"line_strip"|"line_loop"

---@class rastergate.BlendRule
---@field source? rastergate.Factor
---@field destination? rastergate.Factor
---@field equation? "add"|"subtract"|"reverse_subtract"|"min"|"max"

---@class rastergate.Blend: rastergate.BlendRule
---@field alpha? rastergate.BlendRule What differs for the alpha channel.
---@field constant? rastergate.Color For the `constant_` factors; all 0 by default.

---@class rastergate.StencilFace
---@field compare? rastergate.Compare The reference against the stored value; "always" by default.
---@field reference? integer 0 to 255.
---@field read_mask? integer The bits that are compared; 255 by default.
---@field write_mask? integer The bits that an action changes; 255 by default.
---@field fail? rastergate.StencilAction
---@field depth_fail? rastergate.StencilAction
---@field pass? rastergate.StencilAction

---@class rastergate.Stencil: rastergate.StencilFace
---@field back? rastergate.StencilFace What differs for back faces.

---@class rastergate.DrawState
---@field material? rastergate.Material Supplies the keys that are left out.
---@field transform? rastergate.Matrix|number[] To clip space. Without it, positions are pixels.
---@field color? rastergate.Color
---@field texture? rastergate.TextureUse
---@field sampler? rastergate.Sampler|rastergate.SamplerKeys
---@field blend? "none"|"alpha"|"premultiplied"|"add"|rastergate.Blend
---@field depth? rastergate.Compare
---@field depth_write? boolean
---@field stencil? rastergate.Stencil
---@field cull? "none"|"back"|"front"
---@field scissor? integer[] x, y, width and height, from the top left.
---@field viewport? integer[] x, y, width and height, from the top left. Clip space maps to it.
---@field depth_bias? { constant?: number, slope?: number } `constant` counts in 2^-24.
---@field point_size? number In pixels. A vertex shader's `gl_PointSize` replaces it.
---@field instances? integer
---@field instance_attributes? rastergate.Attributes With one entry for each instance.
---@field alpha_test? { compare?: rastergate.Compare, reference?: number }
---@field color_mask? string The channels to write, out of "rgba".
---@field shading? "smooth"|"flat"
---@field interpolation? "perspective"|"affine"
---@field shader? rastergate.Shader
---@field uniforms? rastergate.Uniforms

---@class rastergate.Draw: rastergate.DrawState
---@field mesh rastergate.Mesh

gfx = {}

---@param keys rastergate.MeshKeys
---@return rastergate.Mesh
function gfx.mesh(keys) end

---An upright rectangle of two triangles. `uv` is {left, top, right, bottom}; `color` has four corners in reading order.
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? { z?: number, uv?: number[], color?: rastergate.Color[] }
---@return rastergate.Mesh
function gfx.quad(x, y, width, height, options) end

---@param source string|rastergate.TextureKeys
---@return rastergate.Texture
function gfx.texture(source) end

---@param keys rastergate.SamplerKeys
---@return rastergate.Sampler
function gfx.sampler(keys) end

---Bundles the keys of a draw for reuse.
---@param keys rastergate.DrawState
---@return rastergate.Material
function gfx.material(keys) end

---Clears whichever of the three are given.
---@param keys { color?: rastergate.Color, depth?: number, stencil?: integer }
function gfx.clear(keys) end

---@param keys rastergate.Draw
function gfx.draw(keys) end

---An off-screen picture with depth, stencil and 1 to 8 colours. It can stand wherever a texture can.
---@param keys { size: integer[], format?: "rgba8"|"srgb8"|"rgba16f"|"rgba32f", colors?: integer }
---@return rastergate.Target
function gfx.target(keys) end

---Calls `draw(...)`, sending what it draws to `target`.
---@param target rastergate.Target
---@param draw function
---@param ... any
function gfx.draw_to(target, draw, ...) end

---A copy of what a target holds now; by default, of the one being drawn to.
---@param target? rastergate.Target
---@param part? integer|"depth" A colour's number; 0 by default.
---@return rastergate.Texture
function gfx.snapshot(target, part) end

---The size of what is being drawn to.
---@return integer width
---@return integer height
function gfx.size() end

---The picture's width over its height as it is seen, `pixel_aspect` included.
---@return number
function gfx.aspect() end
