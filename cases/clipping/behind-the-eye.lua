-- Triangles behind the eye draw nothing; one with corners in the eye's own plane still reaches the picture.

return {
  size = {32, 32},
  probes = { { color = function(_, y) return 0, y >= 20 and 255 or 0, 0 end } },
  draw = function()
    local view = mat.perspective(math.pi / 2, 1, 0.5, 100)
    local floor = gfx.mesh { topology = "strip", position = { {-9, -1, 0}, {9, -1, 0}, {-9, -1, -4}, {9, -1, -4} } }
    gfx.draw { mesh = floor, transform = view, color = {0, 1, 0} }
    for _, z in ipairs {-0.25, 0, 0.25, 3} do
      gfx.draw { mesh = gfx.quad(-1, -1, 2, 2, { z = z }), transform = view, color = {1, 0, 0} }
    end
  end,
}
