-- Points of light that face the camera.
local fragment_code = [[
#version 450
// A bright core in a halo, for wisps and drops of water.
in vec2 uv; // -1 to 1

uniform vec3 tint;

out vec4 result;

void main() {
  float near = max(1.0 - length(uv), 0.0);
  result = vec4(tint * near * near * near + smoothstep(0.72, 0.9, near), 1.0);
}
]]

local material = gfx.material {
  shader = gfx.shader { fragment_code = fragment_code },
  blend = "add",
  depth = "less",
  depth_write = false,
}
local square = gfx.quad(-1, -1, 2, 2, { uv = {-1, -1, 1, 1} })

---@param transform userdata
---@param at number[]
---@param radius number
---@param tint number[]
return function(transform, at, radius, tint)
  local placement = mat.translate(at[1], at[2], at[3]) * mat.scale(radius, radius, 1)
  gfx.draw { material = material, mesh = square, transform = transform * placement, uniforms = { tint = tint } }
end
