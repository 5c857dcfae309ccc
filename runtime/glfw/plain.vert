// The outputs are named as Ebitengine's compiler names a Kage shader's inputs:
// texel, premultiplied colour and the centres of the region's first and last texels.
uniform mat4 projection;
uniform vec2 sampling; // bias, layer
#if SAMPLED
uniform sampler2D image;
#endif

layout(location = 2) in vec4 color;
#if QUADS
layout(location = 0) in vec4 box;   // corner, size
layout(location = 1) in vec3 place; // position, rotation
layout(location = 3) in vec4 region;
#else
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
uniform vec4 region;
#endif

#if !KAGE
noperspective
#endif
out vec2 V0;
#if FLAT
flat
#endif
out vec4 V1;
#if !KAGE
flat
#endif
out vec4 V2;

void main() {
#if QUADS
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	// A GPU's sine is accurate only near zero.
	float angle = place.z - round(place.z / 6.2831853) * 6.2831853;
	vec2 axis = angle == 0 ? vec2(1, 0) : vec2(cos(angle), sin(angle));
	vec2 position = place.xy + mat2(axis, -axis.y, axis.x) * (box.xy + corner * box.zw);
	vec2 texel = mix(region.xy, region.zw, corner);
#endif
	gl_Position = projection * vec4(position, 0, 1);
	V0 = texel + sampling.x;
	V1 = vec4(color.rgb * color.a, color.a);
	V2 = region + vec4(0.5, 0.5, -0.5, -0.5);
#if SAMPLED
	vec2 size = textureSize(image, 0);
	V0 /= size;
	V2 /= size.xyxy;
#endif
}
