package vet

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

func capacityAnalyzer(p *program) *analysis.Analyzer {
	return newAnalyzer("capacity", "reports code in a tick that takes a slice's capacity for a limit", func(pass *analysis.Pass) {
		for fn := range p.flow.tickFunctions(pass.Pkg) {
			for instruction := range instructions(fn) {
				if op, ok := instruction.(*ssa.BinOp); ok && (asksForRoom(op.X, op.Y) || asksForRoom(op.Y, op.X)) {
					p.reportHazard(pass, fn, hazard{
						pos:     op.Pos(),
						problem: "a saved game does not keep the capacity of a slice",
						remedy:  "compare its length with a constant or a field",
					})
				}
			}
		}
	})
}

// asksForRoom reports whether two values are the length and the capacity of one field that is a slice.
// A capacity that is compared with anything else usually only decides whether a buffer is reused.
func asksForRoom(length, capacity ssa.Value) bool {
	field := measuredField(length, "len")
	return field != nil && field == measuredField(capacity, "cap")
}

// measuredField returns the slice field that v is a call of a built-in function on, or nil.
func measuredField(v ssa.Value, builtin string) *types.Var {
	call, ok := v.(*ssa.Call)
	if !ok {
		return nil
	}
	if callee, ok := call.Call.Value.(*ssa.Builtin); !ok || callee.Name() != builtin {
		return nil
	}
	load, ok := call.Call.Args[0].(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return nil
	}
	if _, isSlice := load.Type().Underlying().(*types.Slice); !isSlice {
		return nil
	}
	return locationOf(load.X).field
}
