-- 6,000 instances of one quad, which share batches and chunks. Each pixel shows its own instance, and the last 1,000
-- start again from the top, over the first. Below them, the built-in stage takes a colour for each instance.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec2 position;
in float row;
uniform mat4 transform;
flat out int instance;
void main() {
  gl_Position = transform * vec4(position + vec2(gl_InstanceID % 100, row), 0, 1);
  instance = gl_InstanceID;
}
]], fragment_code = [[
#version 450
flat in int instance;
out vec4 result;
void main() { result = vec4(instance % 100 * 2, instance / 100 * 4, gl_PrimitiveID * 200, 255) / 255.0; }
]] }
local row = {}
for i = 0, 5999 do row[i + 1] = i // 100 % 50 end

return {
  size = {100, 56},
  probes = {
    -- The centre lies on the quad's diagonal, which is the left edge of its second triangle.
    { area = {0, 0, 100, 50}, color = function(x, y) return 2 * x, 4 * (y < 10 and y + 50 or y), 200 end },
    { area = {0, 50, 100, 6}, color = {51, 102, 153} },
  },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 1, 1), shader = shader, instances = 6000, instance_attributes = { row = row } }
    gfx.draw { mesh = gfx.quad(0, 50, 100, 6), blend = "add",
      instance_attributes = { color = { {0.2, 0, 0.2}, {0, 0.4, 0.4} } } }
    gfx.draw { mesh = gfx.quad(0, 0, 100, 56), instances = 0 }
  end,
}
