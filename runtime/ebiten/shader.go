package ebiten

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/driver"
)

// The plain programs are one for each filter, and two for work that covers the
// whole window, where a software renderer feels every instruction.
const (
	fillProgram = int(driver.FilterLinear) + 1 + iota
	showProgram
)

// plainSources are the shaders for drawing without an effect. Ebitengine's own
// bound their samples by the source image, which here is the whole atlas.
// The source is image 1 because Ebitengine adjusts every vertex for an image 0.
var plainSources = [...]string{
	fillProgram: `//kage:unit pixels
package main

func Fragment(_ vec4, _ vec2, color vec4) vec4 { return color }`,
	showProgram: `//kage:unit pixels
package main

func Fragment(_ vec4, texel vec2) vec4 { return vec4(imageSrc1UnsafeAtFromSrc0Pos(texel).rgb, 1) }`,
	driver.FilterNearest: `//kage:unit pixels
package main

func Fragment(_ vec4, texel vec2, color vec4, region vec4) vec4 {
	return imageSrc1UnsafeAtFromSrc0Pos(clamp(texel, region.xy, region.zw)) * color
}`,
	driver.FilterLinear: `//kage:unit pixels
package main

func Fragment(_ vec4, texel vec2, color vec4, region vec4) vec4 {
	corner := floor(texel-0.5) + 0.5
	weight := texel - corner
	taps := clamp(vec4(corner, corner+1), region.xyxy, region.zwzw)
	above := mix(imageSrc1UnsafeAtFromSrc0Pos(taps.xy), imageSrc1UnsafeAtFromSrc0Pos(taps.zy), weight.x)
	below := mix(imageSrc1UnsafeAtFromSrc0Pos(taps.xw), imageSrc1UnsafeAtFromSrc0Pos(taps.zw), weight.x)
	return mix(above, below, weight.y) * color
}`,
}

type shader struct {
	program *ebiten.Shader
	// named holds each of values as Ebitengine takes it, so that setting one allocates nothing.
	named  map[string]any
	values []uniformValue
}

// uniformValue has one of its slices set.
type uniformValue struct {
	floats []float32
	ints   []int32
}

func (r *renderer) NewShader(source *assets.Shader) (driver.Shader, []driver.Uniform, error) {
	program, err := ebiten.NewShader([]byte(source.Kage.Text))
	if err != nil {
		return 0, nil, fmt.Errorf("%s:%w", source.Kage.Name, err)
	}
	s := &shader{program: program, named: map[string]any{}}
	for _, u := range source.Uniforms {
		var value uniformValue
		if u.Whole {
			value.ints = make([]int32, u.Len)
			s.named[u.Name] = value.ints
		} else {
			value.floats = make([]float32, u.Len)
			s.named[u.Name] = value.floats
		}
		s.values = append(s.values, value)
	}
	return r.shaders.Add(s), driver.KageUniforms(source), nil
}

func (r *renderer) FreeShader(s driver.Shader) { r.shaders.Remove(s).program.Deallocate() }

// prepare sets the options for a run, and returns its program.
func (r *renderer) prepare(f *driver.Frame, run *driver.Run) *ebiten.Shader {
	r.options = ebiten.DrawTrianglesShaderOptions{Blend: blends[run.Blend]}
	if run.Shader == 0 {
		r.options.Images[1] = r.textures.Get(run.Source)
		// The picture itself is opaque on a window of our own. A host draws a copy of the run, and so blends it.
		if run.Target == 0 && run == &f.Runs[0] && run.Filter == driver.FilterNearest {
			r.options.Blend = ebiten.BlendCopy
			return r.plainProgram(showProgram)
		}
		return r.plainProgram(int(run.Filter))
	}
	s := r.shaders.Get(run.Shader)
	r.options.Images[0] = r.part(run.Source, run.Region.Rectangle())
	r.options.Uniforms = s.named
	for i, input := range driver.Of(f.Inputs, run.Inputs) {
		if input != 0 {
			r.options.Images[1+i] = r.textures.Get(input)
		}
	}
	values := driver.Of(f.Uniforms, run.Uniforms)
	for _, value := range s.values {
		for i := range value.ints {
			value.ints[i] = int32(values[i])
		}
		values = values[len(value.ints)+copy(value.floats, values):]
	}
	return s.program
}

func (r *renderer) plainProgram(kind int) *ebiten.Shader {
	if r.plain[kind] == nil {
		program, err := ebiten.NewShader([]byte(plainSources[kind]))
		if err != nil {
			panic(err)
		}
		r.plain[kind] = program
	}
	return r.plain[kind]
}
