---@meta

---Nintendo 64 drawing: `rdpq.NAME` is libdragon's `rdpq_NAME`.
rdpq = {}

---A picture in a texture format. It serves as sprite, surface and palette.
---@class rastergate.RdpqSprite
---@field width integer
---@field height integer

---@alias rastergate.RdpqTile 0|1|2|3|4|5|6|7
---@alias rastergate.RdpqColor integer[] Red, green, blue and alpha, from 0 to 255.

---@class rastergate.RdpqAxisParms
---@field translate? number In texels.
---@field scale_log? integer From -5 to 10; coordinates are divided by 2 to this power.
---@field repeats? number `math.huge` is endless. Above 1, the size must be a power of two.
---@field mirror? boolean Needs `repeats` above 1.

---@class rastergate.RdpqTexParms
---@field tmem_addr? integer A multiple of 8.
---@field palette? integer From 0 to 15, for CI4.
---@field s? rastergate.RdpqAxisParms
---@field t? rastergate.RdpqAxisParms

---@class rastergate.RdpqBlitParms
---@field tile? rastergate.RdpqTile
---@field s0? integer
---@field t0? integer
---@field width? integer
---@field height? integer
---@field flip_x? boolean
---@field flip_y? boolean
---@field cx? number The point of the picture that lands on x, y.
---@field cy? number
---@field scale_x? number
---@field scale_y? number
---@field filtering? boolean Overlap the strips, for the bilinear filter.
---@field theta? number In radians, anticlockwise about cx, cy.

---A, B, C and D of (A - B) * C + D, named as in RDPQ_COMBINER1, such as `{"TEX0", 0, "SHADE", 0}`.
---@alias rastergate.RdpqCombinerFormula (string|0|1)[]
---P, A, Q and B of P * A + Q * B, named as in RDPQ_BLENDER.
---@alias rastergate.RdpqBlenderFormula (string|0|1)[]

---@param path string A PNG, relative to the scene.
---@param format "RGBA32"|"RGBA16"|"IA16"|"IA8"|"IA4"|"I8"|"I4"|"CI8"|"CI4"
---@param mipmaps? "NONE"|"BOX" As mksprite's `--mipmap`; `sprite_upload` loads them.
---@return rastergate.RdpqSprite
function rdpq.sprite_load(path, format, mipmaps) end

---Zeroed console memory to draw on, which serves as a sprite too. Only inside `draw`.
---@param format "RGBA16"|"RGBA32"|"I8"
---@param width integer
---@param height integer
---@return rastergate.RdpqSprite
function rdpq.surface_alloc(format, width, height) end

---Drawing goes to the surface until the matching `detach`.
---@param color rastergate.RdpqSprite
---@param depth? rastergate.RdpqSprite An RGBA16 surface of the same size.
function rdpq.attach(color, depth) end

---Like `attach`, and clears both surfaces.
---@param color rastergate.RdpqSprite
---@param depth? rastergate.RdpqSprite
function rdpq.attach_clear(color, depth) end

function rdpq.detach() end

---Detaches, and puts the surface in the top-left corner of the current target.
function rdpq.detach_show() end

---@param color rastergate.RdpqColor
function rdpq.clear(color) end

---@param z? integer The 16 bits to store; 0xfffc, the farthest, by default.
function rdpq.clear_z(z) end

---Resets every `mode_*` setting, as the other two `set_mode_*` functions do.
function rdpq.set_mode_standard() end

---@param color rastergate.RdpqColor
function rdpq.set_mode_fill(color) end

---@param transparency boolean Skip texels whose alpha is 0.
function rdpq.set_mode_copy(transparency) end

---@param mode "NONE"|"RGBA16"|"IA16"
function rdpq.mode_tlut(mode) end

---@param filter "POINT"|"BILINEAR"|"MEDIAN"
function rdpq.mode_filter(filter) end

---@param combiner "TEX"|"FLAT"|"SHADE"|"TEX_FLAT"|"TEX_SHADE"|rastergate.RdpqCombinerFormula A name, or the colour's formula.
---@param alpha? rastergate.RdpqCombinerFormula
---@param second_color? rastergate.RdpqCombinerFormula
---@param second_alpha? rastergate.RdpqCombinerFormula
function rdpq.mode_combiner(combiner, alpha, second_color, second_alpha) end

---@param threshold integer Pixels with a lower alpha are dropped; 0 is off, and -1 is noise.
function rdpq.mode_alphacompare(threshold) end

---@param blender "MULTIPLY"|"MULTIPLY_CONST"|"ADDITIVE"|rastergate.RdpqBlenderFormula|nil
---@param second? rastergate.RdpqBlenderFormula
function rdpq.mode_blender(blender, second) end

---@param fog "STANDARD"|rastergate.RdpqBlenderFormula|nil
function rdpq.mode_fog(fog) end

---@param mode "NONE"|"STANDARD"|"REDUCED"
function rdpq.mode_antialias(mode) end

---@param dither string For the colour and then alpha, such as "SQUARE_SQUARE", "BAYER_NONE" or "NONE_NONE".
function rdpq.mode_dithering(dither) end

---@param compare boolean
---@param update boolean
function rdpq.mode_zbuf(compare, update) end

---@param mode "STANDARD"|"INTERPENETRATING"|"DECAL"
function rdpq.mode_zmode(mode) end

---@param on boolean
---@param z? number From 0 to 1.
---@param delta_z? integer
function rdpq.mode_zoverride(on, z, delta_z) end

---@param mode "NONE"|"NEAREST"|"INTERPOLATE"|"INTERPOLATE_SHARPEN"|"INTERPOLATE_DETAIL"
---@param levels? integer Up to 8, in the tiles from 0 on.
function rdpq.mode_mipmap(mode, levels) end

---Keeps the modes, but no colour. Three may be pushed.
function rdpq.mode_push() end

function rdpq.mode_pop() end

---@param on boolean
function rdpq.mode_persp(on) end

---@param color rastergate.RdpqColor
function rdpq.set_prim_color(color) end

---@param color rastergate.RdpqColor
function rdpq.set_env_color(color) end

---@param color rastergate.RdpqColor
function rdpq.set_fog_color(color) end

---Its alpha is the threshold of `mode_alphacompare`, which replaces it.
---@param color rastergate.RdpqColor
function rdpq.set_blend_color(color) end

---@param color rastergate.RdpqColor
function rdpq.set_fill_color(color) end

---@param fraction integer From 0 to 255.
function rdpq.set_prim_lod_frac(fraction) end

---Keeps x0 <= x < x1 and y0 <= y < y1.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
function rdpq.set_scissor(x0, y0, x1, y1) end

---While on, drawing from a tile that was overwritten or never loaded is intended, and gives no warning.
---@param on boolean
function rdpq.allow_stale(on) end

---@param tile rastergate.RdpqTile
---@param sprite rastergate.RdpqSprite
---@param parms? rastergate.RdpqTexParms
---@return integer bytes The TMEM used.
function rdpq.tex_upload(tile, sprite, parms) end

---@param tile rastergate.RdpqTile
---@param sprite rastergate.RdpqSprite
---@param parms rastergate.RdpqTexParms|nil
---@param s0 integer
---@param t0 integer
---@param s1 integer One past the last column.
---@param t1 integer One past the last row.
---@return integer bytes The TMEM used.
function rdpq.tex_upload_sub(tile, sprite, parms, s0, t0, s1, t1) end

---Loads the sprite's colours 0 to count - 1 into the entries from `first` on.
---@param sprite rastergate.RdpqSprite
---@param first integer
---@param count integer
function rdpq.tex_upload_tlut(sprite, first, count) end

---Until `tex_multi_end`, uploads go one after another from address 0.
function rdpq.tex_multi_begin() end

---@return 0
function rdpq.tex_multi_end() end

---Uploads the whole sprite, its palette and its mipmaps, and sets the modes for them.
---@param tile rastergate.RdpqTile
---@param sprite rastergate.RdpqSprite
---@param parms? rastergate.RdpqTexParms
---@return 0
function rdpq.sprite_upload(tile, sprite, parms) end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
function rdpq.fill_rectangle(x0, y0, x1, y1) end

---Draws one texel a pixel, starting from texel (s, t).
---@param tile rastergate.RdpqTile
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param s number
---@param t number
function rdpq.texture_rectangle(tile, x0, y0, x1, y1, s, t) end

---@param tile rastergate.RdpqTile
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param s0 number
---@param t0 number
---@param s1 number
---@param t1 number
function rdpq.texture_rectangle_scaled(tile, x0, y0, x1, y1, s0, t0, s1, t1) end

---Draws a picture of any size, uploading it in strips.
---@param sprite rastergate.RdpqSprite
---@param x number
---@param y number
---@param parms? rastergate.RdpqBlitParms
function rdpq.tex_blit(sprite, x, y, parms) end

---Like `tex_blit`, after loading the palette and setting the TLUT mode.
---@param sprite rastergate.RdpqSprite
---@param x number
---@param y number
---@param parms? rastergate.RdpqBlitParms
function rdpq.sprite_blit(sprite, x, y, parms) end

---A vertex is x, y; then z with ZBUF; then r, g, b, a from 0 to 1 with SHADE; then s, t, inv_w with TEX, which reads tile 0.
---@param format "FILL"|"SHADE"|"TEX"|"SHADE_TEX"|"ZBUF"|"ZBUF_SHADE"|"ZBUF_TEX"|"ZBUF_SHADE_TEX"
---@param v1 number[]
---@param v2 number[]
---@param v3 number[]
function rdpq.triangle(format, v1, v2, v3) end
