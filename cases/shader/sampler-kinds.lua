-- Each texture function with each kind of sampler other than sampler2D. Rows: array, 3D, cube, shadow.
local function make(kind, size, format)
  local levels = {}
  for level = 0, 2 do
    levels[level + 1] = function(x, y, z)
      if format == "depth" then return (x * 3 + y * 5 + level) % 7 / 7 + 0.05 end
      return (x * 3 + y + level) % 5 / 4, (y * 3 + z + level) % 4 / 3, (z + x * y + level * 2) % 6 / 5
    end
  end
  return gfx.texture { kind = kind, size = size, format = format, levels = levels }
end
local GRADIENT, FLAT = "vec3(0.25, 0, 0), vec3(0, 0.125, 0)", "vec2(0, 0.25), vec2(0.125, 0)"
local rows = {
  { "sampler2DArray", make("array", {8, 8, 3}, "rgba16f"), "vec3(uv * 2.0 - 0.5, uv.x * 2.2)",
    "texture(s, p)", "texture(s, p, 1.0)", "textureLodOffset(s, p, 1.0, ivec2(-1, 2))",
      "textureGrad(s, p, " .. FLAT .. ")",
    "textureGather(s, p, 1)", "textureGatherOffset(s, p, ivec2(3, -2), 2)",
    "texelFetchOffset(s, ivec3(uv * 3.0, 2), 1, ivec2(1, 0))",
      "vec4(textureSize(s, 1), textureQueryLevels(s)).xzwy / 4.0" },
  { "sampler3D", make("3d", {8, 8, 4}, "rgba32f"), "vec3(uv * 2.0 - 0.5, 0.3)",
    "texture(s, p)", "texture(s, vec3(0.3, uv.y, uv.x * 16.0))", "textureLodOffset(s, p, 1.5, ivec3(-1, 2, 1))",
    "textureGrad(s, p, vec3(0, 0, 0.5), vec3(0))", "textureProj(s, vec4(p, 1) * 4.0)",
    "textureProjGradOffset(s, vec4(p, 2), " .. GRADIENT .. ", ivec3(1, 0, -1))",
    "texelFetch(s, ivec3(uv * 4.0, 1), 1)", "vec4(textureSize(s, 1), textureQueryLevels(s)).xzwy / 4.0" },
  { "samplerCube", make("cube", {8, 8}, "rgba16f"), "vec3(uv.x * 3.0 - 1.4, uv.y - 0.45, -1)",
    "texture(s, p)", "texture(s, vec3(uv * 2.0 - 1.0, 1), 2.0)", "textureLod(s, p.yzx, 0.5)",
    "textureGrad(s, vec3(uv - 0.5, 1), vec3(0.5, 0, 0), vec3(0))", "textureGather(s, p)", "textureGather(s, p.zxy, 2)",
    "textureLod(s, -p, 2.0)", "vec4(textureSize(s, 2), textureQueryLevels(s), 1) / 4.0" },
  { "sampler2DShadow", make("2d", {8, 8}, "depth"), "vec3(uv * 2.0 - 0.5, 0.5)",
    "texture(s, p)", "texture(s, p, 1.0)", "textureLodOffset(s, p, 1.0, ivec2(-1, 2))",
      "textureGrad(s, p, " .. FLAT .. ")",
    "textureGather(s, p.xy, p.z)", "textureGatherOffset(s, p.xy, p.z, ivec2(3, -2))",
    "textureProjOffset(s, vec4(p, 1) * 2.0, ivec2(1, 1))", "vec4(textureSize(s, 1), 1, 1) / 8.0" },
}

-- One shader a row. Its cells are 16 pixels square, so a quad never spans two.
local function shader_of(row)
  local lines = {}
  for i = 4, #row do lines[i - 3] = ("  if (column == %d) c = vec4(%s);"):format(i - 4, row[i]) end
  return gfx.shader { fragment_code = ([[
#version 450
in vec2 uv;
uniform %s s;
uniform int column;
out vec4 result;
void main() {
  vec3 p = %s;
  vec4 c;
%s
  result = vec4(mix(c.rgb, c.aaa, 0.25), 1);
}
]]):format(row[1], row[3], table.concat(lines, "\n")) }
end

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, reason = "rounding differs between rasterizers" },
  draw = function()
    for y, row in ipairs(rows) do
      local shader = shader_of(row)
      local sampler = { filter = "linear", mipmap = "linear", wrap_v = "mirror", compare = y == 4 and "less" or nil }
      for column = 0, 7 do
        gfx.draw { mesh = gfx.quad(column * 16, y * 16 - 16, 16, 16), shader = shader, sampler = sampler,
          uniforms = { s = row[2], column = column } }
      end
    end
  end,
}
