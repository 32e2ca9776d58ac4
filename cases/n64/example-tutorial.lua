-- The full example of the tutorial; frame is its counter.
local sheet = rdpq.sprite_load("textures/bricks.png", "CI4")
local single = rdpq.sprite_load("textures/letter16.png", "CI4")

return {
  size = {320, 240},
  golden_from = "libdragon and angrylion-rdp-plus",
  frames = {0, 16, 36, 48, 64},
  draw = function(frame)
    rdpq.set_mode_fill({255, 255, 255, 0})
    rdpq.fill_rectangle(0, 0, 320, 240)
    rdpq.set_mode_standard()
    rdpq.mode_tlut("RGBA16")
    rdpq.tex_upload_tlut(sheet, 0, 8)

    local shift, log = frame // 16 % 4 * 5, frame // 16 % 4 - 2
    local slow, fast = frame // 32 % 2, frame // 16 % 2
    rdpq.tex_multi_begin()
    rdpq.tex_upload_sub(0, sheet, {s = {translate = shift}, t = {translate = shift}}, 0, 0, 16, 16)
    rdpq.tex_upload_sub(1, sheet, {s = {scale_log = log}, t = {scale_log = log}}, 0, 16, 16, 32)
    rdpq.tex_upload_sub(2, sheet, {
      s = {repeats = math.huge, mirror = slow == 1},
      t = {repeats = math.huge, mirror = fast == 1},
    }, 0, 32, 16, 48)
    rdpq.tex_upload_sub(3, sheet, {s = {repeats = 1 + slow}, t = {repeats = 1 + fast}}, 16, 16, 32, 32)
    rdpq.tex_multi_end()

    rdpq.texture_rectangle(0, 20, 20, 52, 52, 0, 0)
    rdpq.texture_rectangle(1, 60, 20, 92, 52, 0, 16)
    rdpq.texture_rectangle_scaled(2, 100, 20, 132, 52, 0, 32, 24, 56)
    rdpq.texture_rectangle(3, 140, 20, 172, 52, 16, 16)
    rdpq.tex_blit(sheet, 20, 130, nil)
    rdpq.sprite_upload(0, single, nil)
    rdpq.texture_rectangle(0, 20, 110, 36, 126, 0, 0)

    local angle = math.pi * 2 * (frame // 4) / 32
    local cos, sin = math.cos(angle), math.sin(angle)
    local v = {}
    for i, corner in ipairs({{20, 70, 0, 0}, {20, 102, 0, 16}, {52, 70, 16, 0}, {52, 102, 16, 16}}) do
      local dx, dy = corner[1] - 36, corner[2] - 86
      v[i] = {dx * cos - dy * sin + 36, dy * cos + dx * sin + 86, corner[3], corner[4], 1}
    end
    rdpq.triangle("TEX", v[1], v[2], v[3])
    rdpq.triangle("TEX", v[4], v[2], v[3])
  end,
}
