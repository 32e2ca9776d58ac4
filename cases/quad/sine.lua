-- Colour = (sin(u + time), sin(v + time), 0, 1) at several times; the negative half clamps to black.
local quad = require("_quad")
local shader = gfx.shader { vertex = "quad.vert", fragment = "sine.frag" }
local frames, probes = {0, 30, 75, 180}, {}

for i, frame in ipairs(frames) do
  ---@param pixel integer
  ---@return number
  local function wave(pixel)
    return 255 * math.max(math.sin((pixel + 0.5) / 64 + frame / 30), 0)
  end
  probes[i] = { frame = frame, within = 1, color = function(x, y) return wave(x), wave(y), 0 end }
end

return {
  size = {64, 64},
  frames = frames,
  probes = probes,
  draw = function(frame)
    gfx.draw { mesh = quad.mesh, shader = shader, uniforms = { time = frame / 30 } }
  end,
}
