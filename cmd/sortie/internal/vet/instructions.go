package vet

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// statement follows what an instruction does to memory and to other functions.
func (f *flow) statement(in instance, instruction ssa.Instruction) {
	store := func(pointer, v ssa.Value) {
		if carries(v.Type()) {
			f.store(f.value(pointer, 0, in.context), f.value(v, 0, in.context))
		}
	}
	switch i := instruction.(type) {
	case *ssa.Store:
		store(i.Addr, i.Val)
		f.findTableRow(in, i)
	case *ssa.MapUpdate:
		store(i.Map, i.Key)
		store(i.Map, i.Value)
	case *ssa.Send:
		store(i.Chan, i.X)
	case *ssa.Return:
		for index, result := range i.Results {
			if carries(result.Type()) {
				f.copy(f.result(in, index), f.value(result, 0, in.context))
			}
		}
	case ssa.CallInstruction:
		f.findSystems(in, i)
		f.resolve(in, i)
	}
}

// expression follows where a value comes from. An array counts as one of its elements.
func (f *flow) expression(c context, v ssa.Value) {
	if _, isTuple := v.Type().(*types.Tuple); !isTuple && !carries(v.Type()) {
		return
	}
	of := func(v ssa.Value) *node { return f.value(v, 0, c) }
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan:
		f.add(of(v), fact{target: f.target(v, c)})
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		f.add(of(v), fact{fn: fn, made: c})
		for i, binding := range v.Bindings {
			if carries(binding.Type()) {
				f.copy(f.value(fn.FreeVars[i], captured, c), of(binding))
			}
		}
	case *ssa.MakeInterface:
		f.add(of(v), fact{concrete: f.canonical(v.X.Type())})
		if carries(v.X.Type()) {
			f.copy(f.pool(v.X.Type()), of(v.X))
		}
	case *ssa.TypeAssert:
		if types.IsInterface(v.AssertedType) {
			f.copy(of(v), of(v.X))
			f.fillByReflection(of(v), v.AssertedType)
		} else if carries(v.AssertedType) {
			f.copy(of(v), f.pool(v.AssertedType))
		}
	case *ssa.FieldAddr:
		f.add(of(v), fact{target: f.field(elementOf(v.X.Type()), v.Field)})
	case *ssa.Field:
		f.copy(of(v), f.field(v.X.Type(), v.Field))
	case *ssa.UnOp:
		if v.Op == token.MUL || v.Op == token.ARROW {
			f.load(of(v), of(v.X))
		}
	case *ssa.Lookup:
		f.load(of(v), of(v.X))
	case *ssa.Next:
		container := of(v.Iter.(*ssa.Range).X)
		f.load(f.value(v, 1, c), container)
		f.load(f.value(v, 2, c), container)
	case *ssa.Extract:
		f.copy(of(v), f.value(v.Tuple, v.Index, c))
	case *ssa.Phi:
		for _, edge := range v.Edges {
			f.copy(of(v), of(edge))
		}
	case *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.SliceToArrayPointer, *ssa.ChangeType, *ssa.ChangeInterface:
		f.copy(of(v), of(*v.(ssa.Instruction).Operands(nil)[0]))
	}
}

// captured is the index of the node that holds what a free variable was bound to, in the context that made the closure.
const captured = -1
