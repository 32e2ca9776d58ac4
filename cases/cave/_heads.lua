-- Two stone heads of 2,520 triangles each: a turned block with a face pressed out of its front.
local shapes = require("_shapes")
local stone = require("_stone")

local ease = shapes.ease

---1 between `from` and `to`, and 0 beyond `soft` outside them.
---@param from number
---@param to number
---@param soft number
---@param x number
---@return number
local function band(from, to, soft, x)
  return ease(from - soft, from, x) * ease(to + soft, to, x)
end

---How far the face stands out, and how deep its shadow is, at a distance x from the middle and a height t.
---@param x number
---@param t number
---@return number relief
---@return number shadow
local function face(x, t)
  local along_nose = ease(0.80, 0.45, t)
  local nose_width = 0.17 + 0.21 * along_nose * along_nose
  local nose = ease(nose_width, nose_width * 0.35, x) * band(0.45, 0.76, 0.035, t) * (0.14 + 0.34 * along_nose)
  local brow = ease(0.735, 0.77, t) * ease(0.95, 0.78, t) * ease(1.0, 0.7, x)
  local socket = band(0.28, 0.66, 0.14, x) * ease(0.58, 0.70, t) * ease(0.765, 0.73, t)
  local lips = ease(0.55, 0.25, x) * band(0.285, 0.345, 0.04, t)
  local mouth = ease(0.58, 0.4, x) * band(0.314, 0.315, 0.028, t)
  local chin = ease(0.85, 0.3, x) * ease(0.27, 0.17, t) * ease(0.10, 0.15, t)
  local nostrils = ease(0.42, 0.25, x) * band(0.40, 0.42, 0.03, t)
  return nose + 0.2 * brow - 0.2 * socket + 0.19 * lips - 0.15 * mouth + 0.17 * chin,
    0.85 * socket + 0.7 * mouth + 0.55 * nostrils
end

---@param head { at: number[], height: number, width: number, turn: number, lean: number, color: number[] }
---@return table
local function carve(head)
  local turn_cos, turn_sin = math.cos(head.turn), math.sin(head.turn)
  return shapes.surface(36, 35, function(s, t)
    local around = 2 * s - 1
    local angle = math.pi * around * (0.36 + 0.64 * around ^ 4) -- most columns go to the face
    local across, ahead = math.sin(angle), math.cos(angle)
    local square = (across ^ 4 + ahead ^ 4) ^ -0.17
    local girth = (0.8 + 0.22 * ease(0.09, 0.17, t) - 0.16 * ease(0.2, 1, t)) * math.sqrt(1 - ease(0.93, 1, t) ^ 3)
    local ear = band(1.4, 1.75, 0.25, math.abs(angle)) * band(0.42, 0.76, 0.04, t)
    local relief, shadow = face(math.abs(across * square), t)
    local front = ease(0.1, 0.5, ahead)
    local x = across * square * (girth + 0.17 * ear) * head.width
    local z = ahead * square * girth * 0.82 + relief * front - 0.3 * t
    local y = math.min(t, 0.96 + (t - 0.96) / 4) * head.height
    local shade = (1 - math.min(shadow * front, 0.9)) * (0.95 + 0.25 * shapes.noise(angle * 2 + head.turn, t * 7))
    local moss = ease(0.3, 0.02, t + 0.25 * shapes.noise(angle * 3, t * 5))
    local red, green, blue = table.unpack(head.color)
    return {
      head.at[1] + x * turn_cos + z * turn_sin + y * head.lean,
      head.at[2] + y - x * head.lean,
      head.at[3] + z * turn_cos - x * turn_sin,
    }, { angle * 0.55, t * 2 }, {
      red * shade * (1 - 0.55 * moss), green * shade * (1 - 0.1 * moss), blue * shade * (1 - 0.45 * moss),
      0.35 + 0.65 * ease(0.1, 0.7, t),
    }
  end)
end

local heads = {
  surfaces = {
    carve { at = {-3.0, -0.2, -9.7}, height = 4.9, width = 1.05, turn = 0.55, lean = 0.03, color = {0.95, 0.84, 0.74} },
    carve { at = {3.1, -0.3, -10.2}, height = 4.2, width = 1.15, turn = -0.7, lean = 0.1, color = {0.8, 0.8, 0.78} },
  },
}
local meshes = { gfx.mesh(heads.surfaces[1]), gfx.mesh(heads.surfaces[2]) }

---@param shot cave.Shot
---@param surface? userdata a texture in place of the grain
function heads.draw(shot, surface)
  for _, mesh in ipairs(meshes) do
    stone.draw(shot, mesh, surface or stone.grain)
  end
end

return heads
