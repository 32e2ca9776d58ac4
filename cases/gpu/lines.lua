-- Lines from pixel centre to pixel centre, in every octant: the first pixel is drawn and the last is not.
local centre = 0.5 + 1 / 128 -- Mesa misplaces ends that lie exactly on a centre
local position = {}
local function point(x, y) position[#position + 1] = {x + centre, y + centre} end
for _, d in ipairs { {15, 0}, {15, 4}, {13, 8}, {11, 11}, {8, 15}, {3, 17} } do
  local x, y = d[1], d[2]
  for _ = 1, 4 do
    x, y = -y, x
    point(23, 31)
    point(23 + x, 31 + y)
    point(71 + x + x // 3, 31 + y + y // 3)
    point(71 + x // 3, 31 + y // 3)
  end
end

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "lines", position = position }, color = {0.6, 0.4, 0.2},
      blend = "add", cull = "back" }
  end,
}
