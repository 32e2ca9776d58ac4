-- Strips and loops, added: each joint is drawn once, only a loop closes, and flat shading takes a line's last vertex.
local function shape(topology, x, y, indices)
  x, y = x + 1 / 128, y + 1 / 128 -- Mesa misplaces ends that lie exactly on a centre
  return gfx.mesh { topology = topology, indices = indices,
    position = { {x, y}, {x + 21, y + 4}, {x + 28, y + 21}, {x + 13, y + 25}, {x + 2, y + 17} },
    color = { {0.6, 0.2, 0.2}, {0.2, 0.6, 0.2}, {0.2, 0.2, 0.6}, {0.6, 0.6, 0.2}, {0.2, 0.6, 0.6} } }
end

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = shape("line_strip", 4.5, 2.5), shading = "flat", blend = "add" }
    gfx.draw { mesh = shape("line_loop", 52.5, 2.5), shading = "flat", blend = "add" }
    gfx.draw { mesh = shape("line_loop", 4.5, 34.5, {4, 1, 2, 3}), shading = "flat", blend = "add" }
    gfx.draw { mesh = shape("lines", 52.5, 34.5, {0, 1, 3, 2, 4, 1}), shading = "flat", blend = "add" }
  end,
}
