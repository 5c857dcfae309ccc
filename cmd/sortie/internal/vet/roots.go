package vet

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// enterRoots follows the program from its entry points, and then takes up what those never reach, as in a library.
func (f *flow) enterRoots() {
	p := f.program
	for _, pkg := range p.followed {
		members := p.ssa.Package(pkg.Types)
		f.enter(instance{fn: members.Func("init")}, "")
		if main := members.Func("main"); main != nil && pkg.Name == "main" {
			f.start(fact{fn: main}, context{}, "")
		}
	}
	declared := p.declaredFunctions()
	f.drain()
	// Callers go first, so that a helper which is only ever called inside a loop is known to be.
	called := calledFunctions(declared)
	for _, takeCalled := range []bool{false, true} {
		for _, fn := range declared {
			if !f.reached[fn] && (takeCalled || !called[fn] && fn.Parent() == nil) {
				f.start(fact{fn: fn}, context{}, "")
				f.drain()
			}
		}
	}
}

// declaredFunctions returns the functions of the named packages, closures included, that are not generic.
func (p *program) declaredFunctions() (functions []*ssa.Function) {
	var add func(fn *ssa.Function)
	add = func(fn *ssa.Function) {
		if fn != nil && len(fn.Blocks) > 0 && fn.TypeParams().Len() == 0 {
			functions = append(functions, fn)
			for _, closure := range fn.AnonFuncs {
				add(closure)
			}
		}
	}
	for _, pkg := range p.named {
		add(p.ssa.Package(pkg.Types).Func("init"))
		for _, file := range pkg.Syntax {
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok {
					add(p.ssa.FuncValue(pkg.TypesInfo.Defs[function.Name].(*types.Func)))
				}
			}
		}
	}
	return functions
}

func calledFunctions(callers []*ssa.Function) map[*ssa.Function]bool {
	called := map[*ssa.Function]bool{}
	for _, caller := range callers {
		for instruction := range instructions(caller) {
			if site, ok := instruction.(ssa.CallInstruction); ok {
				called[site.Common().StaticCallee()] = true
			}
		}
	}
	return called
}

func isObserver(n name) bool {
	return n.pkg == ecsPath && slices.Contains([]string{"OnSpawn", "OnDespawn", "OnAdd", "OnRemove"}, n.function)
}

// findSystems starts the functions that a call makes into Tick systems or observers.
// Any call that is given engine.Tick and a function counts, so a game's own wrappers of Add do.
func (f *flow) findSystems(in instance, site ssa.CallInstruction) {
	args := site.Common().Args
	var called name
	if callee := site.Common().StaticCallee(); callee != nil {
		called = nameOf(callee)
	}
	switch {
	case isObserver(called):
		f.startSystems(in, args, context{tick: true, deferring: true}, "an observer")
	case slices.ContainsFunc(args, isTickPhase),
		called.pkg == enginePath && slices.ContainsFunc(args, mayBeTickPhase):
		f.startSystems(in, args, context{tick: true}, systemName(args))
	}
}

// findTableRow starts the functions that are put in one struct with engine.Tick, as in a table of systems.
func (f *flow) findTableRow(in instance, store *ssa.Store) {
	phase, ok := store.Addr.(*ssa.FieldAddr)
	if !ok || !isTickPhase(store.Val) || phase.X.Referrers() == nil {
		return
	}
	var row []ssa.Value
	for _, use := range *phase.X.Referrers() {
		field, ok := use.(*ssa.FieldAddr)
		if !ok {
			continue
		}
		for _, fieldUse := range *field.Referrers() {
			if stored, ok := fieldUse.(*ssa.Store); ok {
				row = append(row, stored.Val)
			}
		}
	}
	f.startSystems(in, row, context{tick: true}, systemName(row))
}

func (f *flow) startSystems(in instance, values []ssa.Value, c context, system string) {
	for _, v := range values {
		if !carries(v.Type()) {
			continue
		}
		given := &node{}
		f.copy(given, f.value(v, 0, in.context))
		f.load(given, given)
		f.watch(given, func(x fact) {
			if x.fn != nil && !isUnread(x.fn) {
				f.startWithPools(x, c, system)
			}
		})
	}
}

// systemName describes a system by the last constant text among the values that add it.
func systemName(values []ssa.Value) string {
	for _, v := range slices.Backward(values) {
		if text, ok := v.(*ssa.Const); ok && text.Value != nil && text.Value.Kind() == constant.String {
			return fmt.Sprintf("Tick system %q", constant.StringVal(text.Value))
		}
	}
	return "a Tick system"
}

// tickConstant returns engine.Tick if t is engine.Phase, and otherwise nil.
func tickConstant(t types.Type) *types.Const {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Name() != "Phase" || named.Obj().Pkg().Path() != enginePath {
		return nil
	}
	tick, _ := named.Obj().Pkg().Scope().Lookup("Tick").(*types.Const)
	return tick
}

func isTickPhase(v ssa.Value) bool {
	phase, ok := v.(*ssa.Const)
	tick := tickConstant(v.Type())
	return ok && tick != nil && constant.Compare(phase.Value, token.EQL, tick.Val())
}

// mayBeTickPhase reports whether v is a phase that is worked out at run time. A parameter
// or a field is not: its constant is seen where the caller or the table gives it.
func mayBeTickPhase(v ssa.Value) bool {
	if tickConstant(v.Type()) == nil {
		return false
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Parameter, *ssa.Field:
		return false
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, func(edge ssa.Value) bool {
			_, isConstant := edge.(*ssa.Const)
			return !isConstant || isTickPhase(edge)
		})
	case *ssa.UnOp:
		if _, isField := v.X.(*ssa.FieldAddr); isField {
			return false
		}
		return !holdsParameter(v.X)
	}
	return true
}

// variableOf returns the variable that a closure's free variable stands for, or v itself.
func variableOf(v ssa.Value) ssa.Value {
	free, ok := v.(*ssa.FreeVar)
	if !ok || free.Parent().Parent() == nil {
		return v
	}
	fn := free.Parent()
	for instruction := range instructions(fn.Parent()) {
		if closure, ok := instruction.(*ssa.MakeClosure); ok && closure.Fn == fn {
			return variableOf(closure.Bindings[slices.Index(fn.FreeVars, free)])
		}
	}
	return v
}

// holdsParameter reports whether address is that of a parameter which a closure captures.
func holdsParameter(address ssa.Value) bool {
	variable, ok := variableOf(address).(*ssa.Alloc)
	return ok && slices.ContainsFunc(*variable.Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		if !ok {
			return false
		}
		_, isParameter := store.Val.(*ssa.Parameter)
		return isParameter
	})
}
