-- Short ways to write the rule cases' packets. Coordinates are pixels from the picture's top left.
local packets = {}

--- Clears to a colour and moves the origin to the top left. Also returns the first free block.
---@param size integer[]
---@param color integer[]?
---@return string, integer
function packets.start(size, color)
  local setup, free = gs.setup { size = size, color = color }
  return setup .. gs.set("XYOFFSET", {}), free
end

--- A sprite primitive; `uv` is {u0, v0, u1, v1}.
---@param box { [integer]: number, z: integer?, uv: number[]?, color: table?, blend: boolean? } x, y, width, height
---@return string
function packets.box(box)
  local uv = box.uv or {0, 0, 0, 0}
  return gs.set(
    "PRIM", { type = "sprite", tme = box.uv ~= nil, abe = box.blend, fst = true },
    "RGBAQ", box.color or { r = 0x80, g = 0x80, b = 0x80, a = 0x80 },
    "UV", { u = uv[1], v = uv[2] }, "XYZ2", { x = box[1], y = box[2], z = box.z },
    "UV", { u = uv[3], v = uv[4] }, "XYZ2", { x = box[1] + box[3], y = box[2] + box[4], z = box.z })
end

--- The bytes of a picture whose pixel at x, y has the bytes that `pixel` returns.
---@param width integer
---@param height integer
---@param pixel fun(x: integer, y: integer): integer ...
---@return string
function packets.pixels(width, height, pixel)
  local bytes = {}
  for i = 0, width * height - 1 do bytes[i + 1] = string.char(pixel(i % width, i // width)) end
  return table.concat(bytes)
end

return packets
