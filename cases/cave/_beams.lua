-- Four sunbeams of two triangles each. They share a shader, and each runs on its own clock.
local beams = {
  height = 8,
  slant = -0.55, -- in x, for each unit of height
  tint = {1.0, 0.64, 0.24},
  list = { -- x and z are the middle of the foot
    { x = -0.5, z = -11.4, width = 0.8, shift = 0 },
    { x = 0.9, z = -10.6, width = 1.3, shift = 1.9 },
    { x = 2.7, z = -12.2, width = 0.8, shift = 3.4 },
    { x = 4.3, z = -11.8, width = 1.5, shift = 5.3 },
  },
}

local fragment_code = [[
#version 450
// u runs across the beam and v down it. Streaks drift across; the edges and the foot fade out.
in vec2 uv;

uniform float time;
uniform vec3 tint;

out vec4 result;

void main() {
  float edges = 4.0 * uv.x * (1.0 - uv.x);
  float streaks = 0.75 + 0.17 * sin(9.0 * uv.x + time) + 0.08 * sin(23.0 * uv.x - 1.7 * time);
  float fade = (1.0 - 0.55 * uv.y) * min(12.0 * (1.0 - uv.y), 1.0);
  result = vec4(tint * edges * streaks * fade, 1.0);
}
]]

local material = gfx.material {
  shader = gfx.shader { fragment_code = fragment_code },
  uniforms = { tint = beams.tint },
  blend = "add",
  depth = "less",
  depth_write = false,
}

local meshes = {}
for i, beam in ipairs(beams.list) do
  local left, right, lean = beam.x - beam.width / 2, beam.x + beam.width / 2, beams.slant * beams.height
  meshes[i] = gfx.mesh {
    topology = "strip",
    position = {
      { left + lean, beams.height, beam.z }, { right + lean, beams.height, beam.z },
      { left, 0, beam.z }, { right, 0, beam.z },
    },
    uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} },
  }
end

---@param transform userdata
---@param time number
function beams.draw(transform, time)
  for i, beam in ipairs(beams.list) do
    gfx.draw { material = material, mesh = meshes[i], transform = transform, uniforms = { time = time + beam.shift } }
  end
end

return beams
