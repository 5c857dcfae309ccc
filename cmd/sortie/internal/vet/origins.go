package vet

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// origin says how a pointer into a component came to a function.
type origin uint8

const (
	notComponent origin = iota
	fromCaller
	fromWorld
)

// location is where a pointer can be kept: a variable, or a field of any struct of one type.
type location struct {
	variable ssa.Value
	field    *types.Var
}

func locationOf(address ssa.Value) location {
	switch address := address.(type) {
	case *ssa.Alloc, *ssa.FreeVar, *ssa.Global:
		return location{variable: variableOf(address)}
	case *ssa.FieldAddr:
		return location{field: elementOf(address.X.Type()).Underlying().(*types.Struct).Field(address.Field).Origin()}
	}
	return location{}
}

// origins knows which values and variables may point into a component.
type origins struct {
	flow      *flow
	values    map[ssa.Value]origin
	variables map[ssa.Value]origin
	results   map[*ssa.Function]map[int]bool
	// keptBySetup holds, for each location that code outside any tick puts such a pointer in, the place where it does.
	keptBySetup map[location]token.Pos
	// setInTick holds the locations that ticks write to.
	setInTick map[location]bool
	grown     bool
}

func findOrigins(f *flow) *origins {
	o := &origins{
		flow: f, values: map[ssa.Value]origin{}, variables: map[ssa.Value]origin{},
		results: map[*ssa.Function]map[int]bool{}, keptBySetup: map[location]token.Pos{}, setInTick: map[location]bool{},
	}
	for o.grown = true; o.grown; {
		o.grown = false
		for _, fn := range f.functions {
			for instruction := range instructions(fn) {
				o.follow(instruction)
			}
		}
	}
	return o
}

func (o *origins) raise(known map[ssa.Value]origin, v ssa.Value, to origin) {
	if to > known[v] {
		known[v] = to
		o.grown = true
	}
}

func isPointer(v ssa.Value) bool {
	_, ok := v.Type().Underlying().(*types.Pointer)
	return ok
}

func (o *origins) follow(instruction ssa.Instruction) {
	if v, ok := instruction.(ssa.Value); ok && isPointer(v) {
		o.raise(o.values, v, o.of(v))
	}
	switch i := instruction.(type) {
	case *ssa.Store:
		if isPointer(i.Val) {
			o.store(i)
		}
	case *ssa.Return:
		for index, result := range i.Results {
			// What an accessor returns is a component only for some of its callers.
			if o.values[result] == fromWorld && !o.results[i.Parent()][index] {
				if o.results[i.Parent()] == nil {
					o.results[i.Parent()] = map[int]bool{}
				}
				o.results[i.Parent()][index] = true
				o.grown = true
			}
		}
	case *ssa.Call:
		for _, edge := range o.flow.callsAt[i] {
			if !edge.immediate || edge.callback || isUnread(edge.callee) {
				continue
			}
			params := edge.callee.Params[max(len(edge.callee.Params)-len(i.Call.Args), 0):]
			for index, param := range params {
				o.raise(o.values, param, min(o.values[i.Call.Args[index]], fromCaller))
			}
		}
	}
}

func (o *origins) store(store *ssa.Store) {
	kept, from := locationOf(store.Addr), o.values[store.Val]
	if kept.variable != nil {
		o.raise(o.variables, kept.variable, from)
	}
	if o.flow.systemOf[store.Parent()] != "" {
		o.setInTick[kept] = true
	} else if from != notComponent && kept != (location{}) {
		o.keptBySetup[kept] = store.Pos()
	}
}

func (o *origins) of(v ssa.Value) origin {
	switch v := v.(type) {
	case *ssa.Call:
		return o.ofResult(v, 0)
	case *ssa.Extract:
		if site, ok := v.Tuple.(*ssa.Call); ok {
			return o.ofResult(site, v.Index)
		}
	case *ssa.FieldAddr:
		return o.values[v.X]
	case *ssa.IndexAddr:
		return o.values[v.X]
	case *ssa.ChangeType:
		return o.values[v.X]
	case *ssa.UnOp:
		return o.variables[locationOf(v.X).variable]
	case *ssa.Phi:
		highest := notComponent
		for _, edge := range v.Edges {
			highest = max(highest, o.values[edge])
		}
		return highest
	}
	return notComponent
}

func (o *origins) ofResult(site *ssa.Call, index int) origin {
	for _, edge := range o.flow.callsAt[site] {
		if !edge.callback && (o.results[edge.callee][index] || returnsComponents(nameOf(edge.callee))) {
			return fromWorld
		}
	}
	return notComponent
}

func returnsComponents(n name) bool {
	return n.pkg == ecsPath && (n.function == "Get" && !strings.HasPrefix(n.receiver, "Columns") || n.function == "First")
}
