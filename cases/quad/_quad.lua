-- What the cases of this folder share: one indexed quad, and a texture whose corners all differ.
local quad = {}

-- It fills the picture, and its top left corner has uv (0, 0).
quad.mesh = gfx.mesh {
  position = { {-1, 1}, {-1, -1}, {1, -1}, {1, 1} },
  uv = { {0, 0}, {0, 1}, {1, 1}, {1, 0} },
  indices = {0, 1, 2, 0, 2, 3},
}

---An arrow that points up, on ramps of red to the right and blue downward. 16 texels square.
---@param x integer
---@param y integer
---@return integer, integer, integer
function quad.arrow(x, y)
  local off_centre = math.abs(x - 7.5)
  if (y >= 2 and y < 8 and off_centre < y - 1) or (y >= 8 and y < 14 and off_centre < 2) then
    return 255, 255, 224
  end
  return x * 16, 48, y * 16
end

quad.shader = gfx.shader { vertex = "quad.vert", fragment = "textured.frag" }

return quad
