-- The three-point filter: clamped, wrapped and mirrored edges, and a paletted texture.
local small = rdpq.sprite_load("textures/small.png", "RGBA32")
local ci4 = rdpq.sprite_load("textures/letter16.png", "CI4")

return {
  size = {212, 56},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 212, 56)
    rdpq.set_mode_standard()
    rdpq.mode_filter("BILINEAR")
    for i, axis in ipairs({{}, {repeats = math.huge}, {repeats = math.huge, mirror = true}}) do
      rdpq.tex_upload(0, small, {s = axis, t = axis})
      rdpq.texture_rectangle_scaled(0, i * 52 - 48, 4, i * 52, 52, -2, -2, 10, 10)
    end
    rdpq.sprite_upload(0, ci4, nil)
    rdpq.texture_rectangle_scaled(0, 160, 4, 208, 52, 0, 0, 16, 16)
  end,
}
