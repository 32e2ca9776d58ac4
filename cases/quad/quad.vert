#version 450
in vec4 position;
in vec2 uv;
uniform mat4 transform = mat4(1.0);
out vec2 place;

void main() {
  gl_Position = transform * position;
  place = uv;
}
