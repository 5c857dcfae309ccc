package assets_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
)

func TestAShaderIsTheSameWithAnyLineEndings(t *testing.T) {
	const source = "//kage:unit pixels\npackage main\nvar Time float\n"
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		m := assets.NewManager(mapFS("a.kage", strings.ReplaceAll(source, "\n", ending)))
		if s, _ := assets.Get(m, must(assets.Load[assets.Shader](m, "a.kage"))(t)); s.Kage.Text != source || len(s.Uniforms) != 1 {
			t.Errorf("%q: got %+v", ending, s)
		}
	}
}
