-- Noise and surfaces, from which every asset of the cave is generated.
local shapes = {}

---A repeatable number from 0 to 1 for each pair of integers.
---@param x integer
---@param y integer
---@return number
function shapes.hash(x, y)
  local bits = (x * 374761393 + y * 668265263) & 0xffffffff
  bits = (bits ~ bits >> 13) * 1274126177 & 0xffffffff
  return ((bits ~ bits >> 16) & 0xffff) / 0xffff
end

---Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
---@param from number
---@param to number
---@param x number
---@return number
function shapes.ease(from, to, x)
  local t = math.min(math.max((x - from) / (to - from), 0), 1)
  return t * t * (3 - 2 * t)
end

---Smooth noise from -0.5 to 0.5.
---@param x number
---@param y number
---@return number
function shapes.noise(x, y)
  local column, row = math.floor(x), math.floor(y)
  local across, down = shapes.ease(0, 1, x - column), shapes.ease(0, 1, y - row)
  local top = shapes.hash(column, row) * (1 - across) + shapes.hash(column + 1, row) * across
  local bottom = shapes.hash(column, row + 1) * (1 - across) + shapes.hash(column + 1, row + 1) * across
  return top * (1 - down) + bottom * down - 0.5
end

---@param a number[]
---@param b number[]
---@return number[]
local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

---@param a number[]
---@param b number[]
---@return number[]
local function unit_cross(a, b)
  local x, y, z = a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]
  local length = math.sqrt(x * x + y * y + z * z) + 1e-12
  return { x / length, y / length, z / length }
end

---A grid of quads as gfx.mesh takes it. Seen from the front, s runs right and t up, each from 0 to 1.
---@param columns integer
---@param rows integer
---@param vertex fun(s: number, t: number): number[], number[], number[] gives position, uv and colour
---@return table
function shapes.surface(columns, rows, vertex)
  local position, uv, color, normal, indices = {}, {}, {}, {}, {}
  local stride = columns + 1
  for i = 0, stride * (rows + 1) - 1 do
    position[i + 1], uv[i + 1], color[i + 1] = vertex(i % stride / columns, i // stride / rows)
  end
  for i = 0, #position - 1 do
    local column, row = i % stride, i // stride
    local left, right = column > 0 and i - 1 or i, column < columns and i + 1 or i
    local below, above = row > 0 and i - stride or i, row < rows and i + stride or i
    normal[i + 1] = unit_cross(minus(position[right + 1], position[left + 1]),
                               minus(position[above + 1], position[below + 1]))
    if column < columns and row < rows then
      table.move({ i, i + 1, i + stride + 1, i, i + stride + 1, i + stride }, 1, 6, #indices + 1, indices)
    end
  end
  return { position = position, uv = uv, color = color, normal = normal, indices = indices }
end

return shapes
