-- A turning cube, seen through look_at and a perspective; at frame 0 it faces the eye.
local face = gfx.mesh { topology = "fan", position = { {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1} } }
local quarter = math.pi / 2
local sides = {
  { mat.identity(), {1, 0.2, 0.2} },
  { mat.rotate_y(quarter), {0.2, 1, 0.2} },
  { mat.rotate_y(2 * quarter), {0.2, 0.4, 1} },
  { mat.rotate_y(-quarter), {1, 1, 0.2} },
  { mat.rotate_x(-quarter), {1, 1, 1} },
  { mat.rotate_x(quarter), {1, 0.2, 1} },
}

return {
  size = {96, 64},
  frames = {0, 3, 11},
  probes = {
    -- The near face is 4 away, and the picture is 4 high there: 32 pixels for its side of 2.
    { frame = 0, color = function(x, y)
      if x >= 32 and x < 64 and y >= 16 and y < 48 then return 255, 51, 51 end
      return 0, 0, 0
    end },
    { frame = 3, at = {48, 16}, color = {255, 255, 255} },
  },
  draw = function(frame)
    local view = mat.perspective(2 * math.atan(0.5), gfx.aspect(), 1, 10) * mat.look_at({0, 0, 5}, {0, 0, 0})
    local turn = mat.rotate_x(frame / 5) * mat.rotate_y(frame / 4)
    for _, side in ipairs(sides) do
      gfx.draw { mesh = face, transform = view * turn * side[1], color = side[2], depth = "less" }
    end
  end,
}
