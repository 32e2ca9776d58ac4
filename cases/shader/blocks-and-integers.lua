-- Uniform blocks with and without a name, in an array and in both stages, and attributes read as integers.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec2 position;
in ivec2 step;
in uint shade;
in ivec4 normal; // the mesh has none
uniform View { mat4 camera; } view;
flat out vec3 given;
void main() {
  gl_Position = view.camera * vec4(position, 0, 1);
  given = vec3(100 + step.x * step.y, shade >> 16, normal.w * 77);
}
]], fragment_code = [[
#version 450
struct Lamp { float power; vec2 range[2]; };
flat in vec3 given;
layout(std140, row_major) uniform Turn { float spare; mat3x2 turn; };
uniform Room { Lamp lamps[2]; ivec3 tint; } room;
uniform Layer { vec3 color; } layers[2];
out vec4 result;
void main() {
  vec3 stripes[5] = vec3[](given, vec3(turn[2], turn[0].y), vec3(room.lamps[1].range[1], room.lamps[0].power),
                           vec3(room.tint), layers[1].color - layers[0].color);
  result = vec4(stripes[int(gl_FragCoord.x) / 4] / 255.0, 1);
}
]] }
local STRIPES = { {79, 200, 77}, {50, 60, 20}, {170, 180, 11}, {1, 128, 255}, {90, 180, 27} }

return {
  size = {20, 4},
  probes = { { color = function(x) return table.unpack(STRIPES[x // 4 + 1]) end } },
  draw = function()
    local mesh = gfx.mesh { position = { {-1, -1}, {3, -1}, {-1, 3} },
      attributes = { step = { {0, 0}, {0, 0}, {-3.9, 7.9} }, shade = {0, 0, 200 << 16} } }
    gfx.draw { mesh = mesh, shader = shader, uniforms = {
      view = { camera = mat.identity() }, turn = { {10, 20}, {30, 40}, {50, 60} },
      room = { tint = {1, 128, 255},
        lamps = { { power = 11, range = { {1, 2}, {3, 4} } }, { power = 12, range = { {5, 6}, {170, 180} } } } },
      layers = { { color = {10, 20, 3} }, { color = {100, 200, 30} } },
    } }
  end,
}
