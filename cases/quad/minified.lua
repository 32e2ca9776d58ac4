-- A textured material with a linear sampler, minified four times: without mipmaps (left) and with them.
-- One column in four is white. Plain bilinear filtering falls between those columns; mipmaps keep their light.
local quad = require("_quad")

---@param x integer
---@param y integer
---@return integer, integer, integer
local function striped(x, y)
  if x % 4 == 0 then return 255, 255, 255 end
  return quad.arrow(x // 16, y // 16)
end

local material = gfx.material {
  shader = quad.shader,
  uniforms = { picture = gfx.texture { size = {256, 256}, pixels = striped } },
  sampler = { filter = "linear" },
}

---@param x integer
---@param y integer
---@return number, number, number
local function expected(x, y)
  local r, g, b = quad.arrow(x % 64 // 4, y // 4)
  if x < 64 then return r, g, b end
  return (3 * r + 255) / 4, (3 * g + 255) / 4, (3 * b + 255) / 4
end

return {
  size = {128, 64},
  probes = { { within = 1, color = expected } },
  draw = function()
    local half = mat.scale(0.5, 1, 1)
    gfx.draw { mesh = quad.mesh, material = material, transform = mat.translate(-0.5, 0, 0) * half }
    gfx.draw {
      mesh = quad.mesh, material = material, transform = mat.translate(0.5, 0, 0) * half,
      sampler = { filter = "linear", mipmap = "linear" },
    }
  end,
}
