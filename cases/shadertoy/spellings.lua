-- The ways in which people write one shader all give the same picture, each in a column of its own.
local FUNCTION = "void mainImage(out vec4 c, in vec2 p) { c = SHADE(p.y / 16.0); }\n"
local SHADERS = {
  "precision mediump float;\n" .. FUNCTION,
  "void mainImage(inout vec4 c, const in vec2 p) { c += SHADE(p.y / 16.0); }",
  "vec4 at(vec2 p) { vec4 c; mainImage(c, p); return c; }\n" .. FUNCTION,
  "#define mainImage(c, p) c = SHADE(p.y / 16.0)",
  -- A macro that wraps the function, as for antialiasing.
  [[#define mainImage inner(out vec4, vec2); void mainImage(out vec4 c, vec2 p) { inner(c, p / 2.0); } void inner
    void mainImage(out vec4 c, vec2 p) { c = SHADE(p.y / 8.0); }]],
  -- Macros that fit a whole shader to the site.
  [[#define main() mainImage(out vec4 color, vec2 place)
    #define gl_FragCoord place
    void main() { color = SHADE(gl_FragCoord.y / 16.0); }]],
  -- Functions that WebGL 1 lacked, and a name that an extension has.
  [[float average = 16.0;
    float tanh(float y) { return y / average; }
    void mainImage(out vec4 c, vec2 p) { c = SHADE(tanh(p.y)); }]],
  "void main() { gl_FragColor = SHADE(gl_FragCoord.y / iResolution.y); }",
  "varying vec2 vUv; void main() { gl_FragColor = SHADE(vUv.y); }",
  [[varying vec2 fragTexCoord; varying vec4 fragColor;
    void main() { gl_FragColor = SHADE(fragTexCoord.y) * fragColor; }]],
  "void main() { gl_FragColor = SHADE(gl_TexCoord[0].y) * gl_Color; }",
}
local COMMON = "#define SHADE(height) vec4(floor((height) * 16.0) * 16.0 / 255.0, 1, 0, 1)"

return {
  size = {4 * #SHADERS, 16},
  probes = { { color = function(_, y) return 16 * (15 - y), 255, 0, 255 end } },
  draw = function()
    for i, code in ipairs(SHADERS) do
      local column = gfx.target { size = {4, 16} }
      gfx.draw_to(column, gfx.shadertoy, { common = { code = COMMON }, image = { code = code } })
      gfx.draw { mesh = gfx.quad(4 * (i - 1), 0, 4, 16), texture = column }
    end
  end,
}
