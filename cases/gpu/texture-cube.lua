-- A cube unfolded into a cross: the order of the faces, and which way up each lies.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local cube = gfx.texture { kind = "cube", size = {4, 4}, pixels = texels(4, 4, 6, function(x, y, face)
  return x * 80, y * 80, face * 51
end) }
local look = fragment [[
uniform samplerCube cube;
uniform mat4 turn;
void main() { result = texture(cube, mat3(turn) * vec3(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 1) * 3.0); }
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local function view(x, y, turn)
      gfx.draw { mesh = gfx.quad(x, y, 32, 32), shader = look, uniforms = { cube = cube, turn = turn } }
    end
    for i = 0, 3 do view(i * 32, 32, mat.rotate_y((i - 1) * math.pi / 2)) end
    view(32, 0, mat.rotate_x(-math.pi / 2))
    view(32, 64, mat.rotate_x(math.pi / 2))
  end,
}
