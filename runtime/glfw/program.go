//go:build glfw

package glfw

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/assets"
)

var (
	//go:embed plain.vert
	plainVertex string
	//go:embed plain.frag
	plainFragment string
)

// variant chooses the parts of the built-in shaders.
type variant struct {
	quads, kage, linear, straight, array bool
	// sampled reads the nearest texel through a sampler in place of texelFetch, and untinted leaves out the colour.
	sampled, untinted bool
}

func (v variant) source(text string) assets.ShaderSource {
	header := "#version 410 core\n"
	define := func(name string, on bool) { header += fmt.Sprintln("#define", name, either(on, 1, 0)) }
	define("QUADS", v.quads)
	define("KAGE", v.kage)
	define("FLAT", v.quads && !v.kage)
	define("LINEAR", v.linear)
	define("STRAIGHT", v.straight)
	define("ARRAY", v.array)
	define("SAMPLED", v.sampled)
	define("UNTINTED", v.untinted)
	return assets.ShaderSource{Name: "built-in shader", Text: header + text}
}

// program is a linked pair of shaders, and the locations of what the backend gives it. OpenGL ignores those that are -1.
type program struct {
	name                         uint32
	projection, sampling, region int32
	ownVertices                  bool
	// sampled means that it needs the sampler for the nearest texel.
	sampled bool
	// kage holds the locations of the sizes and origins that Kage's built-in functions read.
	kage     [6]int32
	uniforms []uniform
}

func (r *renderer) plainProgram(v variant) *program {
	p := r.plain[v]
	if p == nil {
		var err error
		if p, err = link(v.source(plainVertex), v.source(plainFragment)); err != nil {
			panic(err)
		}
		p.sampled = v.sampled
		r.plain[v] = p
	}
	return p
}

func link(vertex, fragment assets.ShaderSource) (*program, error) {
	p := &program{name: gl.CreateProgram()}
	err := errors.Join(p.attach(gl.VERTEX_SHADER, vertex), p.attach(gl.FRAGMENT_SHADER, fragment))
	if err == nil {
		for location, name := range []string{"position", "texCoord", "color"} {
			gl.BindAttribLocation(p.name, uint32(location), gl.Str(name+"\x00"))
		}
		gl.LinkProgram(p.name)
		if problem := failure(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); problem != "" {
			err = fmt.Errorf("%s with %s: %s", vertex.Name, fragment.Name, problem)
		}
	}
	if err != nil {
		gl.DeleteProgram(p.name)
		return nil, err
	}
	p.projection = p.locate("projection")
	p.sampling = p.locate("sampling")
	p.region = p.locate("region")
	return p, nil
}

func (p *program) locate(name string) int32 {
	return gl.GetUniformLocation(p.name, gl.Str(name+"\x00"))
}

// logPlace matches the start of a compiler's message: "0:12(3)" from Mesa, "0(12)" from NVIDIA, "ERROR: 0:12" from others.
var logPlace = regexp.MustCompile(`(?m)^(?:ERROR: )?0[:(](\d+)\)?(?:\(\d+\))? ?:`)

func (p *program) attach(kind uint32, source assets.ShaderSource) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	if problem := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); problem != "" {
		return errors.New(logPlace.ReplaceAllString(problem, strings.ReplaceAll(source.Name, "$", "$$")+":$1:"))
	}
	gl.AttachShader(p.name, shader)
	return nil
}

// failure returns the log of an object whose status is false, and otherwise "".
func failure(object, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) string {
	var value int32
	get(object, status, &value)
	if value == gl.TRUE {
		return ""
	}
	text := make([]byte, 4096)
	getLog(object, int32(len(text)), &value, &text[0])
	if value == 0 {
		return "failed, and the driver does not say why"
	}
	return strings.TrimSpace(string(text[:value]))
}
