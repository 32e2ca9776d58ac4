#version 450
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
uniform mat4 transform;
uniform mat3 to_view; // x to the right, y up, z toward the eye
uniform vec4 tint;
uniform bool linear_color;
out vec3 direction;
out vec2 place;
out vec4 paint;

void main() {
  direction = to_view * normal;
  place = uv;
  paint = max(color * tint, 0.0);
  if (!linear_color) paint.rgb = pow(paint.rgb, vec3(2.2));
  gl_Position = transform * vec4(position, 1.0);
}
