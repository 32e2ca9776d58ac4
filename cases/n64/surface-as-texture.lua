-- A surface is drawn with depth, blitted with its clear pixels cut out, changed, and blitted again.
local ramp = rdpq.sprite_load("textures/ramp.png", "RGBA16")

local function widen(bits)
  return 8 * bits + bits // 4
end

return {
  size = {48, 24},
  probes = { { color = function(x, y)
    local i, j = x % 24 - 4, y - 4
    if x >= 24 and x < 28 then return 255, 255, 0 end
    if i < 0 or j < 0 or i > 15 or j > 15 then return 0, 0, 255 end
    if j >= 12 then return 255, 0, 0 end
    return widen(2 * i), widen(2 * j), widen(16)
  end } },
  draw = function()
    local screen = rdpq.surface_alloc("RGBA16", 48, 24)
    local card, depth = rdpq.surface_alloc("RGBA16", 24, 24), rdpq.surface_alloc("RGBA16", 24, 24)
    rdpq.attach(screen)
    rdpq.clear({0, 0, 255, 255})

    rdpq.attach(card, depth)
    rdpq.clear_z()
    rdpq.mode_zbuf(true, true)
    rdpq.mode_zoverride(true, 0.25, 0)
    rdpq.mode_combiner("FLAT")
    rdpq.set_prim_color({255, 0, 0, 255})
    rdpq.fill_rectangle(4, 16, 20, 20)
    rdpq.mode_zoverride(true, 0.5, 0)
    rdpq.mode_combiner("TEX")
    rdpq.tex_blit(ramp, 4, 4)
    rdpq.detach()

    rdpq.set_mode_copy(true)
    rdpq.tex_blit(card, 0, 0)
    rdpq.attach(card)
    rdpq.set_scissor(0, 0, 4, 24)
    rdpq.clear({255, 255, 0, 255})
    rdpq.detach()
    rdpq.tex_blit(card, 24, 0)
    rdpq.detach_show()
  end,
}
