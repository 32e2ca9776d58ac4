#version 450
in vec2 place;
uniform sampler2D picture;
out vec4 result;

void main() {
  result = texture(picture, place);
}
