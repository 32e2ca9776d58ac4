-- A red slope crosses green at depth 0.5, blue is a decal on the green alone, and white neither tests nor writes.
local function quad(left, top, right, bottom, z_left, z_right, color)
  rdpq.set_prim_color(color)
  rdpq.triangle("ZBUF", {left, top, z_left}, {right, top, z_right}, {right, bottom, z_right})
  rdpq.triangle("ZBUF", {left, top, z_left}, {right, bottom, z_right}, {left, bottom, z_left})
end

local red, green, blue, white = {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}

return {
  size = {64, 24},
  probes = {
    { area = {0, 0, 31, 8}, color = red }, { area = {33, 0, 31, 8}, color = green },
    { area = {0, 8, 24, 8}, color = red }, { area = {33, 8, 31, 8}, color = blue },
    { area = {0, 16, 31, 4}, color = red }, { area = {0, 20, 64, 4}, color = white },
  },
  draw = function()
    rdpq.clear_z()
    rdpq.mode_combiner("FLAT")
    rdpq.set_prim_color(white)
    rdpq.fill_rectangle(0, 16, 64, 20)
    rdpq.mode_zbuf(true, true)
    quad(0, 0, 64, 24, 0.25, 0.75, red)
    rdpq.mode_zoverride(true, 0.5, 1)
    rdpq.set_prim_color(green)
    rdpq.fill_rectangle(0, 0, 64, 24)
    rdpq.mode_zmode("DECAL")
    rdpq.set_prim_color(blue)
    rdpq.fill_rectangle(0, 8, 64, 16)
    rdpq.mode_zbuf(false, false)
    rdpq.set_prim_color(white)
    rdpq.fill_rectangle(0, 20, 64, 24)
  end,
}
