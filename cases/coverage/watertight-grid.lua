-- A jittered mesh, added once: a crack would be black, and a double blend brighter.
local position, indices = {}, {}
for row = 0, 12 do
  for column = 0, 12 do
    position[#position + 1] = {column * 8 - 8 + math.random() * 3, row * 8 - 8 + math.random() * 3}
    if row < 12 and column < 12 then
      for _, step in ipairs {0, 13, 1, 1, 13, 14} do indices[#indices + 1] = row * 13 + column + step end
    end
  end
end

return {
  size = {80, 80},
  probes = { { area = {0, 0, 80, 80}, color = {102, 102, 102} } },
  draw = function()
    gfx.draw { mesh = gfx.mesh { position = position, indices = indices }, color = {0.4, 0.4, 0.4}, blend = "add" }
  end,
}
