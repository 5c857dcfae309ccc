package vet

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

// inexactMath holds the functions of package math whose last bits depend on the processor. Each has a twin in geom.
var inexactMath = strings.Fields(`
	Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Cos Cosh Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1 Gamma Hypot
	J0 J1 Jn Lgamma Log Log10 Log1p Log2 Pow Sin Sincos Sinh Tan Tanh Y0 Y1 Yn`)

var (
	exactComplex   = []string{"Conj", "Inf", "IsInf", "IsNaN", "NaN"}
	clockFunctions = []string{"Now", "Since", "Until", "After", "AfterFunc", "Tick", "NewTicker", "NewTimer"}
)

const (
	clockRemedy  = "count ticks with e.Ticks() or a tween.Timer"
	randomRemedy = "use e.Random(), which is kept in the world"
)

func forbiddenAnalyzer(p *program) *analysis.Analyzer {
	return newAnalyzer("forbidden", "reports inexact math, the clock, global random numbers and changes to a map resource in a tick", func(pass *analysis.Pass) {
		for fn := range p.flow.tickFunctions(pass.Pkg) {
			for instruction := range instructions(fn) {
				site, ok := instruction.(ssa.CallInstruction)
				if !ok {
					continue
				}
				for _, callee := range p.flow.namesCalledInTick(site) {
					if problem, remedy := forbids(callee, site.Common()); problem != "" {
						p.reportHazard(pass, fn, hazard{pos: p.callPos(site), problem: problem, remedy: remedy})
					}
				}
			}
		}
	})
}

func (f *flow) namesCalledInTick(site ssa.CallInstruction) (names []name) {
	if site.Common().IsInvoke() {
		names = append(names, nameOfObject(site.Common().Method))
	}
	for _, c := range f.callsAt[site] {
		if c.inTick {
			names = append(names, nameOf(c.callee))
		}
	}
	return names
}

// forbids says what is wrong with calling a function in a tick, or nothing.
func forbids(n name, call *ssa.CallCommon) (problem, remedy string) {
	isRandom := n.pkg == "math/rand" || n.pkg == "math/rand/v2" || n.pkg == "crypto/rand"
	switch {
	case n.pkg == "math" && slices.Contains(inexactMath, n.function):
		return fmt.Sprintf("math.%s differs by processor", n.function), "use geom." + n.function
	case n.pkg == "math/cmplx" && !slices.Contains(exactComplex, n.function):
		return fmt.Sprintf("cmplx.%s differs by processor", n.function), "use a geom.Vec"
	case n.pkg == "time" && n.receiver == "" && slices.Contains(clockFunctions, n.function):
		return fmt.Sprintf("time.%s reads the clock", n.function), clockRemedy
	case n.pkg == runtimePath && (n.function == "FrameTime" || n.function == "MusicPosition"),
		n == name{enginePath, "Engine", "Alpha"}:
		return n.function + " follows the clock", clockRemedy
	case isRandom && n.receiver == "" && !strings.HasPrefix(n.function, "New"):
		return fmt.Sprintf("rand.%s takes global random numbers", n.function), randomRemedy
	case isRandom && n.receiver != "" && isGlobalReceiver(call):
		return "a generator in a package variable gives global random numbers", randomRemedy
	case isRandom && (n.function == "NormFloat64" || n.function == "ExpFloat64" || n.receiver == "Zipf"):
		return fmt.Sprintf("rand.%s.%s differs by processor", n.receiver, n.function), "shape e.Random().Float32() with geom.Erfinv or geom.Log"
	case n == name{tiledPath, "Layer", "Set"}:
		return "tiled.Layer.Set changes a resource, which is not saved or rolled back", "use Level.Set of package tilemap"
	case n.pkg == "hash/maphash" && n.function == "MakeSeed":
		return "maphash.MakeSeed takes global random numbers", randomRemedy
	}
	return "", ""
}

func isGlobalReceiver(call *ssa.CallCommon) bool {
	receiver := call.Value
	if !call.IsInvoke() && len(call.Args) > 0 {
		receiver = call.Args[0]
	}
	if load, ok := receiver.(*ssa.UnOp); ok && load.Op == token.MUL {
		receiver = load.X
	}
	_, isGlobal := receiver.(*ssa.Global)
	return isGlobal
}
