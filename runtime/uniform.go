package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
)

// Uniform is a named input of a shader. A new value applies to what is drawn
// after it is set, and lasts until it is set again, across reloads too.
//
// A name that the shader lacks is logged once and ignored, because a GLSL
// compiler drops unused uniforms and so may an edit to a running game's shader.
type Uniform struct {
	g    *graphics
	id   ShaderID
	name string
}

func (g *graphics) Uniform(id ShaderID, name string) Uniform { return Uniform{g, id, name} }

// Set gives the uniform its values: one for a float, int or bool, two for a
// vec2, and so on; matrices by column and arrays in order. An array of a GLSL pair takes
// any number of whole elements, as drivers differ on the length of one that is partly used.
func (u Uniform) Set(values ...float32) {
	s := u.g.runnable(u.id)
	if s == nil {
		return
	}
	current, _ := s.find(u.name)
	switch element := s.elementSize(u.name); {
	case element > 0 && len(values)%element == 0:
		s.arrays[u.name] = append(s.arrays[u.name][:0], values...)
	case len(current) != len(values):
		u.warn(s, fmt.Sprintf("%d values", len(values)))
		return
	}
	used := min(len(current), len(values))
	if !slices.Equal(current[:used], values[:used]) {
		copy(current, values)
		s.bound = 0
	}
}

// elementSize returns the [driver.Uniform.Element] of the named uniform.
func (s *shader) elementSize(name string) int {
	for _, u := range s.uniforms {
		if u.Name == name {
			return u.Element
		}
	}
	return 0
}

// SetTexture gives a texture to a GLSL sampler, or to Kage's "imageSrc1", "imageSrc2" or "imageSrc3".
func (u Uniform) SetTexture(texture TextureID) {
	s := u.g.runnable(u.id)
	if s == nil {
		return
	}
	if _, input := s.find(u.name); input == nil {
		u.warn(s, "a texture")
	} else if *input != texture {
		*input = texture
		s.bound = 0
		u.g.unsettle()
	}
}

func (u Uniform) warn(s *shader, given string) {
	var known []string
	for _, each := range s.uniforms {
		if each.Len == 0 {
			known = append(known, each.Name+" (a texture)")
		} else {
			known = append(known, fmt.Sprintf("%s (%d)", each.Name, each.Len))
		}
	}
	u.g.log.once(u, fmt.Sprintf("shader %s has no uniform %q that takes %s; it has: %s",
		assets.NameOf(u.g.manager, u.id), u.name, given, strings.Join(known, ", ")))
}

// find returns where the named uniform's values or texture are kept, or neither.
func (s *shader) find(name string) (values []float32, input *TextureID) {
	values, inputs := s.values, s.inputs
	for _, u := range s.uniforms {
		switch {
		case u.Name == name && u.Len == 0:
			return nil, &inputs[0]
		case u.Name == name:
			return values[:u.Len], nil
		case u.Len == 0:
			inputs = inputs[1:]
		}
		values = values[u.Len:]
	}
	return nil, nil
}
