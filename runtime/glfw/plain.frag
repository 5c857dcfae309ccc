noperspective in vec2 V0;
#if FLAT
flat
#endif
in vec4 V1;
flat in vec4 V2; // the centres of the region's first and last texels
out vec4 result;

#if ARRAY
uniform sampler2DArray image;
uniform vec2 sampling;
#define AT(texel) ivec3(texel, sampling.y)
#else
uniform sampler2D image;
#define AT(texel) ivec2(texel)
#endif

vec4 fetch(vec2 texel, int level) {
	vec4 c = texelFetch(image, AT(texel), level);
#if STRAIGHT
	c.rgb *= c.a;
#endif
	return c;
}

#if LINEAR && STRAIGHT
// The GPU's own filter would mix in the colours of transparent texels.
vec4 bilinear(int level) {
	float scale = exp2(-float(level));
	vec2 texel = V0 * scale, corner = floor(texel - 0.5) + 0.5, weight = texel - corner;
	vec4 taps = clamp(vec4(corner, corner + 1), V2.xyxy * scale, V2.zwzw * scale);
	return mix(mix(fetch(taps.xy, level), fetch(taps.zy, level), weight.x),
	           mix(fetch(taps.xw, level), fetch(taps.zw, level), weight.x), weight.y);
}
#endif

void main() {
#if LINEAR && STRAIGHT
	// The query stops at the last level, and takes coordinates from 0 to 1.
	float level = textureQueryLod(image, V0 / textureSize(image, 0).xy).x;
	result = mix(bilinear(int(level)), bilinear(int(ceil(level))), fract(level));
#elif LINEAR
	result = textureLod(image, clamp(V0, V2.xy, V2.zw) / textureSize(image, 0), 0);
#elif SAMPLED
	result = textureLod(image, clamp(V0, V2.xy, V2.zw), 0);
#else
	result = fetch(clamp(V0, V2.xy, V2.zw), 0);
#endif
#if !UNTINTED
	result *= V1;
#endif
}
