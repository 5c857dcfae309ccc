//go:build glfw

package glfw

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/driver"
)

// firstKageUniform is where Ebitengine's compiler starts numbering a shader's own variables.
const firstKageUniform = 7

// shader is a user's effect, with a program for quads and one for triangles.
type shader [2]*program

// uniform is one of the values or textures that the runtime sets.
type uniform struct {
	driver.Uniform
	location, count int32
	setter
}

// setter says how to set a type of uniform, which has size values. That of a sampler is zero.
type setter struct {
	size   int
	floats func(location, count int32, values *float32)
	ints   func(location, count int32, values *int32)
}

func matrix(size int, set func(int32, int32, bool, *float32)) setter {
	return setter{size: size, floats: func(location, count int32, values *float32) { set(location, count, false, values) }}
}

func unsigned(size int, set func(int32, int32, *uint32)) setter {
	return setter{size: size, ints: func(location, count int32, values *int32) { set(location, count, asUnsigned(values)) }}
}

var setters = map[uint32]setter{
	gl.FLOAT: {1, gl.Uniform1fv, nil}, gl.FLOAT_VEC2: {2, gl.Uniform2fv, nil}, gl.FLOAT_VEC3: {3, gl.Uniform3fv, nil}, gl.FLOAT_VEC4: {4, gl.Uniform4fv, nil},
	gl.BOOL: {1, gl.Uniform1fv, nil}, gl.BOOL_VEC2: {2, gl.Uniform2fv, nil}, gl.BOOL_VEC3: {3, gl.Uniform3fv, nil}, gl.BOOL_VEC4: {4, gl.Uniform4fv, nil},
	gl.INT: {1, nil, gl.Uniform1iv}, gl.INT_VEC2: {2, nil, gl.Uniform2iv}, gl.INT_VEC3: {3, nil, gl.Uniform3iv}, gl.INT_VEC4: {4, nil, gl.Uniform4iv},
	gl.FLOAT_MAT2: matrix(4, gl.UniformMatrix2fv), gl.FLOAT_MAT3: matrix(9, gl.UniformMatrix3fv), gl.FLOAT_MAT4: matrix(16, gl.UniformMatrix4fv),
	gl.FLOAT_MAT2x3: matrix(6, gl.UniformMatrix2x3fv), gl.FLOAT_MAT2x4: matrix(8, gl.UniformMatrix2x4fv), gl.FLOAT_MAT3x4: matrix(12, gl.UniformMatrix3x4fv),
	gl.FLOAT_MAT3x2: matrix(6, gl.UniformMatrix3x2fv), gl.FLOAT_MAT4x2: matrix(8, gl.UniformMatrix4x2fv), gl.FLOAT_MAT4x3: matrix(12, gl.UniformMatrix4x3fv),
	gl.UNSIGNED_INT: unsigned(1, gl.Uniform1uiv), gl.UNSIGNED_INT_VEC2: unsigned(2, gl.Uniform2uiv),
	gl.UNSIGNED_INT_VEC3: unsigned(3, gl.Uniform3uiv), gl.UNSIGNED_INT_VEC4: unsigned(4, gl.Uniform4uiv),
}

func (r *renderer) NewShader(source *assets.Shader) (driver.Shader, []driver.Uniform, error) {
	if source.IsKage() {
		return r.newKage(source)
	}
	p, err := link(source.Vertex, source.Fragment)
	if err != nil {
		return 0, nil, err
	}
	p.ownVertices = true
	p.sampling = -1
	p.uniforms = slices.DeleteFunc(p.active(), func(u uniform) bool { return u.Name == "projection" || u.Name == "image" })
	var described []driver.Uniform
	for _, u := range p.uniforms {
		described = append(described, u.Uniform)
	}
	return r.shaders.Add(&shader{p, p}), described, nil
}

func (r *renderer) newKage(source *assets.Shader) (driver.Shader, []driver.Uniform, error) {
	if source.FragmentErr != nil {
		return 0, nil, source.FragmentErr
	}
	var s shader
	described := driver.KageUniforms(source)
	var failures [len(s)]error
	for kind := range s {
		s[kind], failures[kind] = link(variant{quads: driver.Kind(kind) == driver.Quads, kage: true}.source(plainVertex), source.Fragment)
	}
	if failures[0] != nil || failures[1] != nil {
		s.free()
		return 0, nil, errors.Join(failures[:]...)
	}
	for _, p := range s {
		for i := range p.kage {
			p.kage[i] = p.locate(fmt.Sprint("U", i))
		}
		active := p.active()
		for i, d := range described {
			name := either(d.Len > 0, fmt.Sprint("U", firstKageUniform+i), fmt.Sprint("T", 1+i-len(source.Uniforms)))
			u := uniform{location: -1}
			if found := slices.IndexFunc(active, func(u uniform) bool { return u.Name == name }); found >= 0 {
				u = active[found]
			}
			u.Uniform = d
			p.uniforms = append(p.uniforms, u)
		}
	}
	return r.shaders.Add(&s), described, nil
}

// active lists the uniforms that the program uses.
func (p *program) active() []uniform {
	var count, length int32
	var kind uint32
	gl.GetProgramiv(p.name, gl.ACTIVE_UNIFORMS, &count)
	uniforms, name := make([]uniform, count), make([]byte, 256)
	for i := range uniforms {
		u := &uniforms[i]
		gl.GetActiveUniform(p.name, uint32(i), int32(len(name)), &length, &u.count, &kind, &name[0])
		var isArray bool
		u.Name, isArray = strings.CutSuffix(string(name[:length]), "[0]")
		u.setter = setters[kind]
		u.location = p.locate(u.Name)
		u.Len = u.size * int(u.count)
		if isArray {
			u.Element = u.size
		}
	}
	return uniforms
}

func (r *renderer) FreeShader(handle driver.Shader) { r.shaders.Remove(handle).free() }

func (s *shader) free() {
	for _, p := range slices.Compact(s[:]) {
		if p != nil {
			gl.DeleteProgram(p.name)
		}
	}
}

// use makes the run's program current, with the values that are particular to a user's shader.
func (r *renderer) use(f *driver.Frame, run *driver.Run, source *texture, targetSize image.Point) *program {
	if run.Shader == 0 {
		v := variant{
			quads: run.Kind == driver.Quads, linear: run.Filter == driver.FilterLinear,
			straight: source.straight, array: source.kind == gl.TEXTURE_2D_ARRAY,
		}
		if r.software {
			v.simplify(f, run)
		}
		p := r.plainProgram(v)
		gl.UseProgram(p.name)
		return p
	}
	p := r.shaders.Get(run.Shader)[run.Kind]
	gl.UseProgram(p.name)
	values, inputs := driver.Of(f.Uniforms, run.Uniforms), driver.Of(f.Inputs, run.Inputs)
	unit := 0
	for i := range p.uniforms {
		switch u := &p.uniforms[i]; {
		case u.Len == 0:
			unit++
			r.bindInput(unit, inputs[unit-1])
			gl.Uniform1i(u.location, int32(unit))
		case u.floats != nil:
			u.floats(u.location, u.count, &values[0])
		case u.ints != nil:
			r.ints = r.ints[:0]
			for _, v := range values[:u.Len] {
				r.ints = append(r.ints, int32(v))
			}
			u.ints(u.location, u.count, &r.ints[0])
		}
		values = values[p.uniforms[i].Len:]
	}
	if !p.ownVertices {
		sizes := [4]image.Point{source.size}
		for i, input := range inputs {
			if input != 0 {
				sizes[1+i] = r.textures.Get(input).size
			}
		}
		region := run.Region.Rectangle()
		r.setPoints(p.kage[0], targetSize)
		r.setPoints(p.kage[1], sizes[:]...)
		r.setPoints(p.kage[2], run.Clip.Min)
		r.setPoints(p.kage[3], run.Clip.Size())
		r.setPoints(p.kage[4], region.Min)
		r.setPoints(p.kage[5], region.Size(), sizes[1], sizes[2], sizes[3])
	}
	return p
}

func (r *renderer) bindInput(unit int, input driver.Texture) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	if input == 0 {
		gl.BindTexture(gl.TEXTURE_2D, 0)
	} else {
		t := r.textures.Get(input)
		gl.BindTexture(t.kind, t.name)
	}
	gl.ActiveTexture(gl.TEXTURE0)
}

func (r *renderer) setPoints(location int32, points ...image.Point) {
	for i, p := range points {
		r.floats[2*i], r.floats[2*i+1] = float32(p.X), float32(p.Y)
	}
	gl.Uniform2fv(location, int32(len(points)), &r.floats[0])
}
