//go:build glfw

package glfw

import "github.com/go-gl/gl/v4.1-core/gl"

// switches lists OpenGL's switches that matter to the backend, with how it needs them.
var switches = [...]struct {
	name uint32
	on   bool
}{
	{gl.BLEND, true}, {gl.SCISSOR_TEST, true}, {gl.TEXTURE_CUBE_MAP_SEAMLESS, true},
	{gl.DEPTH_TEST, false}, {gl.STENCIL_TEST, false}, {gl.CULL_FACE, false}, {gl.FRAMEBUFFER_SRGB, false},
}

func enable(name uint32, on bool) { either(on, gl.Enable, gl.Disable)(name) }

// claimState sets what the backend assumes, and does not set for each run.
func claimState() {
	for _, s := range switches {
		enable(s.name, s.on)
	}
	gl.BlendEquation(gl.FUNC_ADD)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindSampler(0, 0)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
}

// glState is what the backend changes, apart from the textures that shaders take on units above 0.
type glState struct {
	on                                         [len(switches)]bool
	program, array, buffer                     int32
	drawFramebuffer, readFramebuffer           int32
	unit, texture, sampler, alignment          int32
	viewport, scissor, factors                 [4]int32
	colorEquation, alphaEquation, textureArray int32
	clearColor                                 [4]float32
}

func (s *glState) save() {
	for i := range switches {
		s.on[i] = gl.IsEnabled(switches[i].name)
	}
	gl.GetIntegerv(gl.ACTIVE_TEXTURE, &s.unit)
	gl.ActiveTexture(gl.TEXTURE0)
	for _, v := range [...]struct {
		name  uint32
		value *int32
	}{
		{gl.CURRENT_PROGRAM, &s.program}, {gl.VERTEX_ARRAY_BINDING, &s.array}, {gl.ARRAY_BUFFER_BINDING, &s.buffer},
		{gl.DRAW_FRAMEBUFFER_BINDING, &s.drawFramebuffer}, {gl.READ_FRAMEBUFFER_BINDING, &s.readFramebuffer},
		{gl.TEXTURE_BINDING_2D, &s.texture}, {gl.TEXTURE_BINDING_2D_ARRAY, &s.textureArray}, {gl.SAMPLER_BINDING, &s.sampler},
		{gl.UNPACK_ALIGNMENT, &s.alignment}, {gl.VIEWPORT, &s.viewport[0]}, {gl.SCISSOR_BOX, &s.scissor[0]},
		{gl.BLEND_SRC_RGB, &s.factors[0]}, {gl.BLEND_DST_RGB, &s.factors[1]}, {gl.BLEND_SRC_ALPHA, &s.factors[2]}, {gl.BLEND_DST_ALPHA, &s.factors[3]},
		{gl.BLEND_EQUATION_RGB, &s.colorEquation}, {gl.BLEND_EQUATION_ALPHA, &s.alphaEquation},
	} {
		gl.GetIntegerv(v.name, v.value)
	}
	gl.GetFloatv(gl.COLOR_CLEAR_VALUE, &s.clearColor[0])
}

func (s *glState) restore() {
	for i := range switches {
		enable(switches[i].name, s.on[i])
	}
	gl.UseProgram(uint32(s.program))
	gl.BindVertexArray(uint32(s.array))
	gl.BindBuffer(gl.ARRAY_BUFFER, uint32(s.buffer))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(s.drawFramebuffer))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(s.readFramebuffer))
	gl.BindTexture(gl.TEXTURE_2D, uint32(s.texture))
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, uint32(s.textureArray))
	gl.BindSampler(0, uint32(s.sampler))
	gl.ActiveTexture(uint32(s.unit))
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, s.alignment)
	gl.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	gl.Scissor(s.scissor[0], s.scissor[1], s.scissor[2], s.scissor[3])
	gl.BlendFuncSeparate(uint32(s.factors[0]), uint32(s.factors[1]), uint32(s.factors[2]), uint32(s.factors[3]))
	gl.BlendEquationSeparate(uint32(s.colorEquation), uint32(s.alphaEquation))
	gl.ClearColor(s.clearColor[0], s.clearColor[1], s.clearColor[2], s.clearColor[3])
}
