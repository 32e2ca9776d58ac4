-- gl_FragDepth makes a flat quad into a cone that pierces a wall. Where it is not written, depth is the quad's.
local shader = gfx.shader { fragment_code = [[
#version 450
out vec4 result;
void main() {
  float radius = distance(gl_FragCoord.xy, vec2(32));
  if (gl_FragCoord.y > 8.0) gl_FragDepth = (radius - 8.0) / 32.0;  // below 0 near the centre
  result = vec4(1.0, gl_FragCoord.z, 0.0, 1.0);
}
]] }

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  if y < 8 or (x - 31.5) ^ 2 + (y - 31.5) ^ 2 < 20 ^ 2 then return 255, 51, 0 end
  return 0, 51, 153
end

return {
  size = {64, 64},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 64, 64, { z = 0.2 }), shader = shader, depth = "less" }
    gfx.draw { mesh = gfx.quad(0, 0, 64, 64, { z = 0.375 }), color = {0, 0.2, 0.6}, depth = "less" }
  end,
}
