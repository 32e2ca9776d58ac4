-- Three textures, each with its own sampler, read through an array, a struct and a function's parameter.
local shader = gfx.shader { fragment_code = [[
#version 450
struct Layer { sampler2D image; float scale; };
in vec2 uv;
uniform sampler2D wrapped[2];
uniform Layer layer;
out vec4 result;
float along(sampler2D image, float u) { return texture(image, vec2(u, 0.5)).r; }
void main() {
  int band = int(uv.y * 3.0);
  float u = uv.x * 3.0 - 1.0;
  float value = band < 2 ? along(wrapped[band], u) : along(layer.image, u * layer.scale);
  result = vec4(value, value * vec2(band == 1, band == 2), 1.0);
}
]] }

local ramp = gfx.texture { size = {4, 1}, pixels = function(x) return 30 + x * 64, 0, 0 end }

---@param x integer
---@param y integer
---@return number, number, number
local function expected(x, y)
  local texel = x // 8 - 4
  if y < 16 then return 30 + texel % 4 * 64, 0, 0 end
  if y < 32 then
    local value = 30 + math.min(texel % 8, 7 - texel % 8) * 64
    return value, value, 0
  end
  local value = 30 + math.min(math.max((x + 0.5) / 16 - 2.5, 0), 3) * 64
  return value, 0, value
end

return {
  size = {96, 48},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 96, 48), shader = shader, uniforms = {
      wrapped = { ramp, { texture = ramp, sampler = { wrap = "mirror" } } },
      layer = { image = { texture = ramp, sampler = { filter = "linear", wrap = "clamp" } }, scale = 0.5 },
    } }
  end,
}
