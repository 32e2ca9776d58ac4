-- A texture turned by 30 degrees: each pixel shows the texel under its centre.
local texture = gfx.texture { size = {16, 16}, pixels = function(x, y) return x * 17, y * 17, (x ~ y) % 2 * 255 end }
local cosine, sine = math.cos(math.pi / 6) / 3, math.sin(math.pi / 6) / 3

---@param x number
---@param y number
---@return number[] uv
local function turned(x, y)
  return {(x * cosine - y * sine) / 16, (x * sine + y * cosine) / 16}
end

return {
  size = {70, 66},
  probes = { { color = function(x, y)
    local uv = turned(x + 0.5, y + 0.5)
    local s, t = uv[1] * 16 % 16, uv[2] * 16 % 16
    if math.max(math.abs(s % 1 - 0.5), math.abs(t % 1 - 0.5)) > 0.499 then return end
    return s // 1 * 17, t // 1 * 17, (s // 1 + t // 1) % 2 * 255
  end } },
  draw = function()
    local position, uv = { {0, 0}, {0, 140}, {140, 0} }, {}
    for i, corner in ipairs(position) do uv[i] = turned(corner[1], corner[2]) end
    gfx.draw { mesh = gfx.mesh { position = position, uv = uv }, texture = texture }
  end,
}
