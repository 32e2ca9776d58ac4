-- One square for each mode that no other case has. The textures are surfaces of 32 and of 8 bits.
local function grey(level, alpha)
  return {level, level, level, alpha or 255}
end

local function flat_surface(format, level)
  local surface = rdpq.surface_alloc(format, 4, 4)
  rdpq.attach(surface)
  rdpq.clear(grey(level))
  rdpq.detach()
  return surface
end

local function square(x, color)
  rdpq.mode_combiner("FLAT")
  rdpq.set_prim_color(color)
  rdpq.fill_rectangle(x, 0, x + 4, 4)
end

-- Between four texels, of which only the last is white.
local function between_texels(filter)
  return function(x)
    local surface = flat_surface("RGBA32", 0)
    rdpq.attach(surface)
    rdpq.set_mode_fill(grey(9))
    rdpq.set_fill_color(grey(255))
    rdpq.fill_rectangle(1, 1, 2, 2)
    rdpq.detach()
    rdpq.set_mode_standard()
    rdpq.mode_filter(filter)
    rdpq.tex_upload(0, surface)
    rdpq.texture_rectangle_scaled(0, x, 0, x + 4, 4, 0.5, 0.5, 0.5, 0.5)
  end
end

-- Levels of 100 and 180, at half a texel a pixel.
local function magnified(mipmap)
  return function(x)
    rdpq.tex_multi_begin()
    rdpq.tex_upload(0, flat_surface("I8", 100))
    rdpq.tex_upload(1, flat_surface("I8", 180))
    rdpq.tex_multi_end()
    rdpq.mode_mipmap(mipmap, 2)
    rdpq.set_scissor(x, 0, x + 4, 4)
    rdpq.triangle("TEX", {x, 0, 0, 0, 1}, {x + 16, 0, 8, 0, 1}, {x, 16, 0, 8, 1})
    rdpq.set_scissor(0, 0, 64, 4)
  end
end

-- The second surface is in front by less than the first one's slope, so where they cross it has no coverage.
local function just_in_front(zmode)
  return function(x)
    rdpq.clear_z()
    rdpq.mode_antialias("STANDARD")
    rdpq.mode_zbuf(true, true)
    rdpq.mode_zmode(zmode)
    rdpq.mode_zoverride(true, 0.5, 256)
    square(x, grey(70))
    rdpq.mode_zoverride(true, 0.4995, 256)
    square(x, grey(210))
  end
end

local squares = {
  { 0, between_texels("BILINEAR") }, { 64, between_texels("MEDIAN") },
  { 100, magnified("INTERPOLATE") }, { 60, magnified("INTERPOLATE_SHARPEN") }, { 140, magnified("INTERPOLATE_DETAIL") },
  { 210, just_in_front("STANDARD") }, { 70, just_in_front("INTERPENETRATING") },
  { 200 * 64 // 256, function(x)
    rdpq.mode_combiner({"PRIM", 0, "PRIM_LOD_FRAC", 0}, {0, 0, 0, 1})
    rdpq.set_prim_color(grey(200))
    rdpq.set_prim_lod_frac(64)
    rdpq.fill_rectangle(x, 0, x + 4, 4)
  end },
  { (240 * 8 + 80 * 24) // 32, function(x)
    rdpq.mode_fog({"FOG_RGB", "FOG_ALPHA", "IN_RGB", "INV_MUX_ALPHA"})
    rdpq.set_fog_color(grey(240, 64))
    square(x, grey(80))
  end },
  -- With anti-aliasing, the alpha test still cuts out, and a blender still blends.
  { 32, function(x)
    rdpq.mode_antialias("STANDARD")
    rdpq.mode_alphacompare(1)
    square(x, grey(255, 0))
  end },
  { (192 + 32) // 2, function(x)
    rdpq.mode_antialias("STANDARD")
    rdpq.mode_blender("MULTIPLY")
    square(x, grey(192, 128))
  end },
}

return {
  size = {4 * #squares, 4},
  probes = { { color = function(x) return table.unpack(grey(squares[x // 4 + 1][1]), 1, 3) end } },
  draw = function()
    rdpq.clear(grey(32))
    for i, each in ipairs(squares) do
      rdpq.set_mode_standard()
      each[2](4 * i - 4)
    end
  end,
}
