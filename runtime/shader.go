package runtime

import (
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/driver"
)

// shader is the GPU's side of an assets.Shader.
type shader struct {
	// handle is 0 if the backend draws without this effect.
	handle   driver.Shader
	kage     bool
	uniforms []driver.Uniform
	values   []float32
	inputs   []TextureID
	// arrays holds all that each GLSL array was given, for a reload that uses more of it.
	arrays map[string][]float32

	// The spans of the frame that hold values and inputs, while bound is the queue's count plus one.
	bound                uint64
	valueSpan, inputSpan driver.Span
}

// compiled returns the shader, and compiles it if this is its first use.
func (g *graphics) compiled(id ShaderID) (*shader, error) {
	if s := g.shaders[id]; s != nil {
		return s, nil
	}
	source, ok := assets.Get(g.manager, id)
	if !ok {
		return nil, errStale
	}
	s, err := g.compile(source)
	// A shader that fails draws plainly, and is not compiled again until its file changes.
	g.shaders[id] = s
	return s, err
}

func (g *graphics) compile(source *assets.Shader) (*shader, error) {
	s := &shader{kage: source.IsKage(), arrays: map[string][]float32{}}
	compiler, ok := g.driver.(driver.Shaders)
	if !ok || !s.kage && !g.driver.Info().GLSL {
		return s, nil
	}
	handle, uniforms, err := compiler.NewShader(source)
	if err != nil {
		return s, err
	}
	g.held.Shaders++
	s.handle = handle
	s.uniforms = uniforms
	for _, u := range uniforms {
		s.values = append(s.values, make([]float32, u.Len)...)
		if u.Len == 0 {
			s.inputs = append(s.inputs, 0)
		}
	}
	return s, nil
}

// runnable returns the shader, or nil if it has no effect. It logs one that is stale or does not compile.
func (g *graphics) runnable(id ShaderID) *shader {
	s, err := g.compiled(id)
	if err != nil {
		warnUnusable(g, "shader", id, err)
		return nil
	}
	if s.handle == 0 {
		return nil
	}
	return s
}

// shader returns the effect to draw with, its input textures ready, or nil to draw plainly.
func (g *graphics) shader(id ShaderID) *shader {
	if id == 0 {
		return nil
	}
	s := g.runnable(id)
	if s == nil {
		return nil
	}
	for _, input := range s.inputs {
		g.inputHandle(s, input)
	}
	return s
}

// bind points run at s and at its values as they are now.
func (g *graphics) bind(s *shader, run *driver.Run) {
	f := &g.frame
	if s.bound != g.submitted+1 {
		s.bound = g.submitted + 1
		s.valueSpan = driver.Span{Start: len(f.Uniforms), End: len(f.Uniforms) + len(s.values)}
		s.inputSpan = driver.Span{Start: len(f.Inputs), End: len(f.Inputs) + len(s.inputs)}
		f.Uniforms = append(f.Uniforms, s.values...)
		for _, input := range s.inputs {
			f.Inputs = append(f.Inputs, g.inputHandle(s, input))
		}
	}
	if run.Target != 0 && slices.Contains(driver.Of(f.Inputs, s.inputSpan), run.Target) {
		panic("runtime: a shader cannot read the target that it draws into; use two targets")
	}
	run.Shader = s.handle
	run.Uniforms = s.valueSpan
	run.Inputs = s.inputSpan
	g.unbounded = g.unbounded || !s.kage
}

// inputHandle returns a texture that holds just the given image, in a form that s can sample.
func (g *graphics) inputHandle(s *shader, id TextureID) driver.Texture {
	if id == 0 {
		return 0
	}
	t := g.textureToDraw(id)
	if t == nil {
		return 0
	}
	// A small image lies in the atlas without its mips, which a GLSL sampler can read.
	if uploader, ok := g.driver.(driver.Uploader); ok && !s.kage && t.uploaded == 0 && t.asset.Image.Mips > 1 && !t.updated && !isTarget(t.asset) {
		if err := g.upload(t, uploader); err != nil {
			warnUnusable(g, "texture", id, err)
		}
	}
	if t.uploaded != 0 && !s.kage && (!t.updated || t.asset.Image.Type != igxi.Type2D) {
		return t.uploaded
	}
	return g.isolate(t, 0).surface.handle
}

// reloadShader compiles a changed shader. If that fails, the old one stays.
func (g *graphics) reloadShader(id ShaderID) {
	old := g.shaders[id]
	source, ok := assets.Get(g.manager, id)
	if old == nil || !ok {
		return
	}
	s, err := g.compile(source)
	if err != nil {
		g.log.log.Warn("keeping the old shader", "error", err)
		return
	}
	for _, u := range s.uniforms {
		oldValues, oldInput := old.find(u.Name)
		values, input := s.find(u.Name)
		switch {
		case input != nil && oldInput != nil:
			*input = *oldInput
		case u.Element > 0 && u.Element == old.elementSize(u.Name):
			s.arrays[u.Name] = old.arrays[u.Name]
			copy(values, s.arrays[u.Name])
		case len(values) == len(oldValues):
			copy(values, oldValues)
		}
	}
	g.forgetShader(id)
	g.shaders[id] = s
}

func (g *graphics) forgetShader(id ShaderID) {
	g.flush()
	g.freeShader(g.shaders[id])
	delete(g.shaders, id)
}

// freeShader releases s, which may be nil. Nothing that uses it may be waiting.
func (g *graphics) freeShader(s *shader) {
	if s != nil && s.handle != 0 {
		g.driver.(driver.Shaders).FreeShader(s.handle)
		g.held.Shaders--
	}
}
