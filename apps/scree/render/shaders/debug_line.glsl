// The debugger's lines and arrows, each on a card of a fixed width in pixels.

uniform bool hidden; // This pass draws what the picture hides.

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec3 paint;
layout(location = 3) in vec4 nib; // Width, opacity where it shows and where it is hidden, and 1 for a head.
noperspective out vec2 on_card;   // Pixels from the start: along the line, and across.
flat out vec4 stroke;             // Pixels: length, half the width, the head's length, and the dark rim.
flat out vec4 ink;

// It is drawn a little nearer than it is, so that the surface on which it lies does not hide it.
vec4 lifted(vec3 position) { return projected(position * max(0.99 - 0.03 / length(position), 0.5)); }

void main() {
    float nearest = 2.1 * near_plane;
    vec2 ahead = vec2((to_clip * vec4(from, 1)).w, (to_clip * vec4(to, 1)).w);
    if (max(ahead.x, ahead.y) <= nearest) {
        gl_Position = vec4(0, 0, 2, 1);
        return;
    }
    vec3 cut = mix(from, to, (nearest - ahead.x) / (ahead.y - ahead.x));
    vec4 a = lifted(ahead.x < nearest ? cut : from);
    vec4 b = lifted(ahead.y < nearest ? cut : to);
    vec2 span = (b.xy / b.w - a.xy / a.w) * pixels / 2.0;
    float size = length(span);
    vec2 along = size > 1e-3 ? span / size : vec2(1, 0);

    float scale = max(pixels.y / 720.0, 0.7);
    bool bold = nib.x > 1.5;
    stroke = vec4(size, nib.x * scale / 2.0, nib.w * min((3.0 + 3.5 * nib.x) * scale, 0.6 * size),
                  bold ? scale : 0.0);
    // A mesh fades as its lines crowd together.
    ink = vec4(paint, (hidden ? nib.z : nib.y) * (bold ? 1.0 : clamp(size / (9.0 * scale), 0.15, 1.0)));

    vec2 corner = vec2(gl_VertexID / 2, gl_VertexID % 2) * 2.0 - 1.0;
    vec2 margin = corner * (vec2(stroke.y, max(stroke.y, 0.42 * stroke.z)) + stroke.w + 0.5);
    vec4 end = corner.x < 0.0 ? a : b;
    on_card = vec2(corner.x < 0.0 ? 0.0 : size, 0) + margin;
    end.xy += (along * margin.x + vec2(-along.y, along.x) * margin.y) * 2.0 / pixels * end.w;
    gl_Position = end;
}
#endif

#ifdef FRAGMENT
noperspective in vec2 on_card;
flat in vec4 stroke;
flat in vec4 ink;
out vec4 pixel;

void main() {
    float neck = stroke.x - stroke.z;
    float outside = length(on_card - vec2(clamp(on_card.x, 0.0, neck), 0)) - stroke.y;
    if (stroke.z > 0.0)
        outside = min(outside, max(neck - on_card.x, 0.92 * abs(on_card.y) - 0.38 * (stroke.x - on_card.x)));
    float core = saturate(0.5 - outside);
    float cover = max(core, stroke.w > 0.0 ? 0.55 * saturate(0.5 + stroke.w - outside) : 0.0);
    pixel = vec4(ink.rgb * core / max(cover, 1e-3), cover * ink.a);
}
#endif
