// Metal panels for a box of any size, with no textures.
shader_type spatial;

uniform vec3 paint : source_color = vec3(0.4);
uniform vec3 trim : source_color = vec3(0.2);
uniform float trim_width = 0.0;
uniform bool hazard = false; // the trim is striped
uniform vec3 band : source_color = vec3(0.0); // painted round the walls, unless it is black
uniform vec2 panel = vec2(2.0);
uniform float shine = 0.3;

varying vec3 place;
varying vec3 local;
varying vec3 half_size;
varying vec3 side;

float hash(vec2 p) {
	return fract(sin(dot(p, vec2(41.3, 289.1))) * 45758.5);
}

float noise(vec2 p) {
	vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
	return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x),
		mix(hash(i + vec2(0, 1)), hash(i + vec2(1, 1)), f.x), f.y);
}

vec2 across(vec3 v, vec3 normal) {
	return normal.y > 0.5 ? v.xz : normal.x > 0.5 ? v.zy : v.xy;
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	local = VERTEX;
	half_size = abs(VERTEX); // every vertex of a box is a corner
	side = abs(NORMAL);
}

void fragment() {
	vec2 uv = across(place, side), edge = across(half_size - abs(local), side);
	vec2 seam = (0.5 - abs(fract(uv / panel) - 0.5)) * panel;
	float grime = 0.6 * noise(uv * 0.8) + 0.3 * noise(uv * 3.1) + 0.1 * noise(uv * 14.0);
	vec3 colour = paint;
	if (band != vec3(0.0) && side.y < 0.5)
		colour = place.y < 1.15 ? paint * 0.45 : place.y < 1.35 ? band : paint;
	colour *= 0.85 + 0.25 * hash(floor(uv / panel));
	vec2 blur = 0.015 + fwidth(uv); // a far seam fades, where it would otherwise flicker
	vec2 groove = (1.0 - smoothstep(vec2(0.0), blur, seam)) * 0.015 / blur;
	colour *= 1.0 - 0.85 * max(groove.x, groove.y);
	if (min(edge.x, edge.y) < trim_width)
		colour = hazard && fract((uv.x + uv.y) * 1.6) < 0.5 ? vec3(0.02) : trim;
	if (side.y < 0.5)
		colour *= mix(0.5, 1.0, smoothstep(0.0, 0.7, place.y));
	ALBEDO = colour * (0.7 + 0.45 * grime);
	ROUGHNESS = 1.0 - shine * (0.6 + 0.8 * grime);
	METALLIC = 0.15;
}
