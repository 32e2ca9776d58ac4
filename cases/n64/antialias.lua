-- Two rectangles share a pixel, with standard, reduced and no anti-aliasing, and last with a depth buffer.
local red, blue = {240, 0, 0, 255}, {0, 0, 160, 255}

local function pair(top, mode)
  rdpq.mode_antialias(mode)
  rdpq.set_prim_color(red)
  rdpq.fill_rectangle(0, top, 8.5, top + 4)
  rdpq.set_prim_color(blue)
  rdpq.fill_rectangle(8.5, top, 16, top + 4)
end

return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 8, 16}, color = red }, { area = {9, 0, 7, 16}, color = blue },
    -- Without a depth test, the stored pixel counts as steep, and its weight falls from 16 to 4.
    { area = {8, 0, 1, 4}, color = {240 * 4 // 20, 0, 160 * 16 // 20} },
    { area = {8, 4, 1, 4}, color = blue },
    { area = {8, 8, 1, 4}, color = red },
    { area = {8, 12, 1, 4}, color = {120, 0, 80} },
  },
  draw = function()
    rdpq.mode_combiner("FLAT")
    pair(0, "STANDARD")
    pair(4, "REDUCED")
    pair(8, "NONE")
    rdpq.clear_z()
    rdpq.mode_zbuf(true, true)
    pair(12, "STANDARD")
  end,
}
