-- A textured material with a linear sampler, magnified six times.
local quad = require("_quad")
local material = gfx.material {
  shader = quad.shader,
  uniforms = { picture = gfx.texture { size = {16, 16}, pixels = quad.arrow } },
  sampler = { filter = "linear", wrap = "clamp" },
}

---@param x integer
---@param y integer
---@return number, number, number
local function bilinear(x, y)
  local u, v = (x + 0.5) / 6 - 0.5, (y + 0.5) / 6 - 0.5
  local r, g, b = 0, 0, 0
  for row = math.floor(v), math.floor(v) + 1 do
    for column = math.floor(u), math.floor(u) + 1 do
      local weight = (1 - math.abs(u - column)) * (1 - math.abs(v - row))
      local red, green, blue = quad.arrow(math.min(math.max(column, 0), 15), math.min(math.max(row, 0), 15))
      r, g, b = r + weight * red, g + weight * green, b + weight * blue
    end
  end
  return r, g, b
end

return {
  size = {96, 96},
  probes = { { within = 1, color = bilinear } },
  draw = function()
    gfx.draw { mesh = quad.mesh, material = material }
  end,
}
