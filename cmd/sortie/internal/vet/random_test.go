package vet

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const randomPrelude = `package fuse

import "github.com/sortie/sortie/geom"

type cases struct {
	a, b  float32
	v     geom.Vec
	fixed [2]float32
	list  []float32
	next  *cases
	n     int
}

func plus(a, b float32) float32  { return a + b }
func apply(f func(a, b float32) float32, a, b float32) float32 { return f(a, b) }
func (x *cases) getA() float32 { return x.a }

//go:noinline
func apart(a float32) float32 { return a }
`

type generator struct{ *rand.Rand }

// expand chooses a form, and fills in each ¥ with a variable, € with an expression and § with a statement.
func (g generator) expand(depth int, forms ...string) string {
	var out strings.Builder
	for _, letter := range forms[g.IntN(len(forms))] {
		switch {
		case letter == '§':
			out.WriteString(g.statement(depth - 1))
		case letter == '€' && depth > 0:
			out.WriteString(g.expand(depth-1, "¥", "¥", "¥", "(€ * €)", "(€ + €)", "(€ - €)", "(€ / 4)", "(2 * €)", "(-(€))", "float32(€)", "min(€, €)",
				"times(€, €)", "plus(€, €)", "apply(times, €, €)", "apart(€)", "x.getA()", "geom.V(€, €).Add(v).X", "geom.Lerp(€, €, €)"))
		case letter == '€' || letter == '¥':
			out.WriteString(g.expand(0, "s", "t", "v.X", "x.a", "x.b", "x.v.Y", "x.fixed[1]", "x.list[i]", "x.next.a"))
		default:
			out.WriteRune(letter)
		}
	}
	return out.String()
}

func (g generator) statement(depth int) string {
	forms := []string{"¥ = €", "¥ += €", "¥ *= €", "¥ *= €", "scale(&¥, €)", "x.v = v", "v = geom.V(€, €)"}
	if depth > 1 {
		forms = append(forms, "if x.n > i { § }", "for range x.n { § }", "func() { § }()")
	}
	return g.expand(depth, forms...)
}

// The compiler is the judge: whatever it would fuse in random code, Fix must have rounded.
func TestFixLeavesNothingToFuseInRandomCode(t *testing.T) {
	const count = 400
	g := generator{rand.New(rand.NewPCG(1, 1))}
	bodies := map[string]string{}
	source := randomPrelude
	for i := range count {
		name := fmt.Sprint("Case", i)
		for range 4 {
			bodies[name] += g.statement(2) + "\n"
		}
		// Each case has helpers of its own, so that rounding one for another case does not hide a miss.
		own := strings.NewReplacer("times", "times"+name, "scale", "scale"+name)
		source += own.Replace(fmt.Sprintf(`
func times(a, b float32) float32 { return a * b }
func scale(p *float32, by float32) { *p *= by }
//sortie:tick
func (x *cases) %s(s, t float32, v geom.Vec, i int) float32 {
%s return s + t - v.X + x.a
}`, name, bodies[name]))
	}
	enterModule(t, map[string]string{"fuse.go": source})
	if err := Fix(check(t)); err != nil {
		t.Fatal(err)
	}
	fused := fusedCases(t, ".")
	for name, body := range bodies {
		if still, compiled := fused[name]; still || !compiled {
			t.Errorf("%s still fuses, or was not compiled:\n%s", name, body)
		}
	}
}
