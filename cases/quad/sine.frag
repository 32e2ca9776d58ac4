#version 450
in vec2 place;
uniform float time;
out vec4 result;

void main() {
  result = vec4(sin(place + time), 0.0, 1.0);
}
