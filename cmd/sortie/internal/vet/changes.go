package vet

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// movesComponents reports whether a function of package ecs may move components in memory.
func movesComponents(n name) bool {
	if n.pkg != ecsPath || strings.HasSuffix(n.function, "Resource") {
		return false
	}
	for _, prefix := range []string{"Spawn", "Despawn", "Add", "Remove", "Exchange", "Clone", "Reset", "Restore", "Shrink"} {
		if strings.HasPrefix(n.function, prefix) {
			return true
		}
	}
	return n.receiver == "Relation" && n.function == "Set"
}

// changes knows which functions may move components, themselves or through others.
type changes struct {
	flow     *flow
	changing map[*ssa.Function]bool
}

func findChanges(f *flow) changes {
	c := changes{f, map[*ssa.Function]bool{}}
	for grown := true; grown; {
		grown = false
		for _, fn := range f.functions {
			if c.changing[fn] {
				continue
			}
			for instruction := range instructions(fn) {
				if site, ok := instruction.(ssa.CallInstruction); ok && c.at(site) {
					c.changing[fn] = true
					grown = true
					break
				}
			}
		}
	}
	return c
}

// at reports whether components may have moved when a call returns.
//
// A helper that calls its argument changes the world only for the callers whose
// argument does. So that is charged to the call that gives the argument.
func (c changes) at(site ssa.CallInstruction) bool {
	if callsParameter(site) {
		return false
	}
	for _, edge := range c.flow.callsAt[site] {
		if !edge.callback && c.by(edge.callee) {
			return true
		}
	}
	for _, arg := range site.Common().Args {
		fn := functionOf(arg)
		isCallback := func(edge *call) bool { return edge.callback || callsParameter(edge.site) }
		if fn != nil && c.by(fn) && slices.ContainsFunc(c.flow.callsTo[fn], isCallback) {
			return true
		}
	}
	return false
}

func (c changes) by(fn *ssa.Function) bool { return c.changing[fn] || movesComponents(nameOf(fn)) }

func callsParameter(site ssa.CallInstruction) bool {
	if site.Common().IsInvoke() {
		return false
	}
	switch callee := site.Common().Value.(type) {
	case *ssa.Parameter:
		return true
	case *ssa.UnOp:
		return holdsParameter(callee.X)
	}
	return false
}

// functionOf returns the function that v plainly is, or nil.
func functionOf(v ssa.Value) *ssa.Function {
	switch v := v.(type) {
	case *ssa.Function:
		return v
	case *ssa.MakeClosure:
		return v.Fn.(*ssa.Function)
	case *ssa.ChangeType:
		return functionOf(v.X)
	}
	return nil
}
