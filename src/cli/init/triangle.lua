-- A shaded triangle on a dark ground.
local triangle = gfx.mesh {
  position = { {64, 12}, {16, 84}, {112, 84} },
  color = { {1, 0, 0}, {0, 1, 0}, {0, 0, 1} },
}

return {
  size = {128, 96},
  -- A probe is a pixel whose value you worked out yourself; it is checked beside the golden.
  probes = { { at = {0, 0}, color = {0, 0, 51, 255} } },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    gfx.draw { mesh = triangle }
  end,
}
