-- A shader in a file, which includes others beside it, takes the draw's colour from the built-in vertex stage.
local shader = gfx.shader { fragment = "_glsl/diamond.frag" }

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  if math.abs(x - 24) + math.abs(y - 24) < 20 then return 255, 153, 51 end
  return 51, 153, 255
end

return {
  size = {48, 48},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 48, 48), shader = shader, color = {1, 0.6, 0.2} }
  end,
}
