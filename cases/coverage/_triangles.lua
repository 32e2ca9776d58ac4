-- The fill rule in exact integer arithmetic, for cases that count how often each pixel is covered.

---@param corners number[][] pixel positions on the 1/256 grid, three for each triangle
---@param counts table<integer, integer> gains 1 at y * width + x for each pixel covered
---@param first integer where the triangle starts in `corners`
---@param width integer
---@param height integer
local function cover(corners, counts, first, width, height)
  local xs, ys = {}, {}
  for i = 0, 2 do
    xs[i], ys[i] = math.tointeger(corners[first + i][1] * 256), math.tointeger(corners[first + i][2] * 256)
  end
  local area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0])
  if area == 0 then return end
  if area < 0 then xs[1], ys[1], xs[2], ys[2] = xs[2], ys[2], xs[1], ys[1] end
  local left, right = math.min(xs[0], xs[1], xs[2]) // 256, math.max(xs[0], xs[1], xs[2]) // 256
  local top, bottom = math.min(ys[0], ys[1], ys[2]) // 256, math.max(ys[0], ys[1], ys[2]) // 256
  for y = math.max(top, 0), math.min(bottom, height - 1) do
    for x = math.max(left, 0), math.min(right, width - 1) do
      local inside = true
      for i = 0, 2 do
        local dx, dy = xs[(i + 1) % 3] - xs[i], ys[(i + 1) % 3] - ys[i]
        local side = dx * (y * 256 + 128 - ys[i]) - dy * (x * 256 + 128 - xs[i])
        inside = inside and (side > 0 or side == 0 and (dy < 0 or dy == 0 and dx > 0))
      end
      if inside then counts[y * width + x] = (counts[y * width + x] or 0) + 1 end
    end
  end
end

---A scene that adds a dim colour for each triangle, with a probe on every pixel.
---@param width integer
---@param height integer
---@param corners number[][]
---@return table
return function(width, height, corners)
  local counts = {}
  for first = 1, #corners, 3 do cover(corners, counts, first, width, height) end
  return {
    size = {width, height},
    probes = { { color = function(x, y)
      local count = counts[y * width + x] or 0
      return math.min(count * 70, 255), math.min(count * 30, 255), math.min(count * 5, 255)
    end } },
    draw = function()
      gfx.draw { mesh = gfx.mesh { position = corners }, color = {70 / 255, 30 / 255, 5 / 255}, blend = "add" }
    end,
  }
end
