-- A tilted, filtered quad with alpha compare.
local alpha = rdpq.sprite_load("textures/alpha.png", "RGBA32")

return {
  size = {80, 80},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 80, 80)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, alpha, nil)
    rdpq.mode_filter("BILINEAR")
    rdpq.mode_alphacompare(64)
    local a, b = {20.25, 3.5, 0, 0, 1}, {76, 19.75, 16, 0, 1}
    local c, d = {59.75, 75.5, 16, 16, 1}, {4, 59.25, 0, 16, 1}
    rdpq.triangle("TEX", a, b, c)
    rdpq.triangle("TEX", a, c, d)
  end,
}
