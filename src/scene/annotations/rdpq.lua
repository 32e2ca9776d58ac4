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

---@param path string A PNG, relative to the scene.
---@param format "RGBA32"|"RGBA16"|"IA16"|"IA8"|"IA4"|"I8"|"I4"|"CI8"|"CI4"
---@return rastergate.RdpqSprite
function rdpq.sprite_load(path, format) end

---Resets every `mode_*` setting, as the other two `set_mode_*` functions do.
function rdpq.set_mode_standard() end

---@param color rastergate.RdpqColor
function rdpq.set_mode_fill(color) end

---@param transparency boolean Skip texels whose alpha is 0.
function rdpq.set_mode_copy(transparency) end

---@param mode "NONE"|"RGBA16"|"IA16"
function rdpq.mode_tlut(mode) end

---@param filter "POINT"|"BILINEAR"
function rdpq.mode_filter(filter) end

---@param combiner "TEX"|"FLAT"|"SHADE"|"TEX_FLAT"|"TEX_SHADE"
function rdpq.mode_combiner(combiner) end

---@param threshold integer Pixels with a lower alpha are dropped; 0 is off.
function rdpq.mode_alphacompare(threshold) end

---@param blender "MULTIPLY"|nil
function rdpq.mode_blender(blender) end

---@param on boolean
function rdpq.mode_persp(on) end

---@param color rastergate.RdpqColor
function rdpq.set_prim_color(color) end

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

---Uploads the whole sprite and its palette, and sets the TLUT mode.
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

---A vertex is x, y; then r, g, b, a from 0 to 1 with SHADE; then s, t, inv_w with TEX, which reads tile 0.
---@param format "FILL"|"SHADE"|"TEX"|"SHADE_TEX"
---@param v1 number[]
---@param v2 number[]
---@param v3 number[]
function rdpq.triangle(format, v1, v2, v3) end
