package runtime

import (
	"image"
	"image/color"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// Graphics draws. Later things cover earlier ones. Positions are in logical
// pixels from the top left, or in the world once a camera is set. Every setting
// lasts until it is changed, across frames too.
type Graphics interface {
	// ClearWindow sets every pixel of the current target, within the clip, to c.
	ClearWindow(c color.Color)
	// UpdateWindow ends a frame: it shows the picture, and waits for vsync or the frame limit.
	UpdateWindow()

	// DrawSprite draws a sprite with its origin at the given position.
	DrawSprite(sprite SpriteID, at geom.Vec)
	// DrawSpriteAs draws a part of a sprite, tinted, flipped, scaled or rotated.
	DrawSpriteAs(look Look, at geom.Transform)
	// DrawSprites draws looks[i] at at[i], for each i. It is the fastest way to draw many.
	DrawSprites(looks []Look, at []geom.Transform)
	// DrawNineSlice covers an area with a picture whose borders keep their size. The cuts fall on whole pixels.
	DrawNineSlice(slice NineSlice, area geom.Rect)
	// DrawTexture draws a whole texture or render target, from its top left corner.
	DrawTexture(texture TextureID, at geom.Transform, tint Tint)
	// DrawTriangles draws one triangle for every three indices into vertices,
	// textured with the sprite, or plain if that is 0.
	DrawTriangles(sprite SpriteID, vertices []Vertex, indices []uint32)

	FillRectangle(r geom.Rect, c Color)
	// DrawRectangle draws an outline just inside r.
	DrawRectangle(r geom.Rect, thickness float32, c Color)
	FillCircle(center geom.Vec, radius float32, c Color)
	// DrawCircle draws an outline just inside the radius.
	DrawCircle(center geom.Vec, radius, thickness float32, c Color)
	DrawLine(from, to geom.Vec, thickness float32, c Color)

	// DrawText draws text with the top of its first line at at.Y, aligned about at.X.
	DrawText(text string, at geom.Vec, style TextStyle)
	// DrawTextBytes is DrawText for text built in a reused buffer, which needs no allocation.
	DrawTextBytes(text []byte, at geom.Vec, style TextStyle)
	// MeasureText returns the width and height that DrawText would take.
	MeasureText(text string, style TextStyle) geom.Vec
	// LayOutText lays text out in layout, as DrawText would. It does next to nothing if
	// the layout has that text and style already, so it may be called in every frame.
	LayOutText(layout *TextLayout, text string, style TextStyle)
	// DrawLayout draws the first shown graphemes of a layout, each where it is in the whole. layout.Len() draws all.
	DrawLayout(layout *TextLayout, at geom.Vec, shown int)

	SetCamera(camera Camera)
	ResetCamera()
	// View returns the map from the positions that draw calls take to the target's
	// pixels. Its inverse takes the mouse into the world.
	View() geom.Matrix
	// VisibleArea returns the bounds, in the positions that draw calls take, of what can be seen.
	VisibleArea() geom.Rect
	// SetClip limits drawing to an area of the target. The camera does not affect it.
	SetClip(area geom.Rect)
	ResetClip()
	// SetPane makes a part of the picture stand for the whole, as for a split screen. The camera is
	// centred on it, positions and clips count from its top left corner, and nothing is drawn outside it.
	// It has no effect on a render target or the overlay.
	SetPane(area geom.Rect)
	ResetPane()
	// Pane returns the pixels of the current target that the pane covers: all of them if there is none.
	Pane() geom.Rect
	SetBlend(blend Blend)
	SetFilter(filter Filter)
	// SetTarget draws into a texture from NewRenderTarget in place of the picture.
	SetTarget(target TextureID)
	// SetOverlayTarget draws over the scaled picture, in the window's own pixels.
	// The overlay starts each frame empty.
	SetOverlayTarget()
	// SetCrispTarget draws on the overlay too, but in logical coordinates, and only over the
	// picture. Text and shapes are then as sharp as the window allows.
	SetCrispTarget()
	// HasOverlay reports whether this frame has drawn on the overlay.
	HasOverlay() bool
	ResetTarget()
	// SetShader applies an effect to each thing drawn from now on.
	SetShader(shader ShaderID)
	ResetShader()
	// SetGlow says how what is drawn from now on takes light. It breaks no batch, and has no effect without lights.
	SetGlow(glow Glow)
	// PushState saves the camera, clip, pane, blend, filter, target, shader and glow, and PopState restores them.
	PushState()
	PopState()

	// BeginGBuffer sorts what is drawn on the current target from now on into the parts that
	// lighting needs. Package light calls it. A second call ends the first.
	BeginGBuffer(targets GBuffer)
	// EndGBuffer finishes the targets, and returns those that have anything in them.
	EndGBuffer() GBuffer
	// SetNormalMap gives a texture a normal map of the same layout, or none if that is 0. Without
	// this call the normal map of "wall.png" is "wall_n.png", if there is such a file.
	SetNormalMap(texture, normals TextureID)

	// SetScreenShader applies an effect to the whole picture as it is scaled to the window. 0 removes it.
	SetScreenShader(shader ShaderID)
	// Uniform returns the input of a shader that has the given name.
	Uniform(shader ShaderID, name string) Uniform

	// Screenshot returns the picture as drawn so far, at the logical resolution.
	Screenshot() *image.RGBA
	// WindowScreenshot returns what the window would show now: the picture
	// scaled, with the screen shader and the overlay. Between UpdateWindow and PollEvents, that is the frame just shown.
	WindowScreenshot() *image.RGBA
	// DrawStats describes the last frame.
	DrawStats() DrawStats
}

// Blend says how what is drawn combines with what is there.
type Blend = driver.Blend

// The blend modes.
const (
	BlendAlpha    = driver.BlendAlpha    // cover, as far as it is opaque; the default
	BlendAdd      = driver.BlendAdd      // add light
	BlendMultiply = driver.BlendMultiply // darken
	BlendCopy     = driver.BlendCopy     // replace, alpha included
	BlendLight    = driver.BlendLight    // multiply by twice as much, so that grey changes nothing; for a light map
)

// Filter says how a scaled or rotated image is sampled.
type Filter = driver.Filter

// The filters.
const (
	FilterNearest = driver.FilterNearest // sharp pixels; the default
	FilterLinear  = driver.FilterLinear  // smooth
)

// DrawStats counts the work of a frame, and what the GPU holds.
type DrawStats struct {
	// DrawCalls counts batches of quads or triangles, apart from those that scale the picture to the window.
	DrawCalls        int
	Quads, Triangles int
	// Textures and TextureBytes include the atlas and the picture itself.
	Textures, TextureBytes int
	Shaders                int
	// AtlasPixels is the area in use by small images and glyphs.
	AtlasPixels int
}
