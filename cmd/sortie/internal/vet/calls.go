package vet

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// call is an edge of the call graph.
type call struct {
	site   ssa.CallInstruction
	callee *ssa.Function
	// callback means that the site hands callee to a function whose body is not read.
	callback bool
	// inTick and immediate say in what contexts the callee runs from this site.
	inTick, immediate bool
}

func instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// tickFunctions yields the functions of a package that run in a tick.
func (f *flow) tickFunctions(pkg *types.Package) iter.Seq[*ssa.Function] {
	return func(yield func(*ssa.Function) bool) {
		for _, fn := range f.functions {
			if f.systemOf[fn] != "" && f.declares(pkg, fn) && !yield(fn) {
				return
			}
		}
	}
}

func (f *flow) declares(pkg *types.Package, fn *ssa.Function) bool {
	s := f.program.sourceAt(fn.Pos())
	return s != nil && s.pkg.Types == pkg
}

// name identifies a function whatever its type arguments. receiver is empty unless it is a method.
type name struct{ pkg, receiver, function string }

func nameOf(fn *ssa.Function) name {
	object, _ := fn.Object().(*types.Func)
	return nameOfObject(object)
}

func nameOfObject(object *types.Func) name {
	if object == nil || object.Pkg() == nil {
		return name{}
	}
	n := name{pkg: object.Pkg().Path(), function: object.Name()}
	if receiver := object.Signature().Recv(); receiver != nil {
		t := receiver.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		n.receiver = "interface"
		if named, ok := types.Unalias(t).(*types.Named); ok {
			n.receiver = named.Obj().Name()
		}
	}
	return n
}

// isUnread reports whether fn's body is not followed. What a tick asks of the runtime leaves the world.
func isUnread(fn *ssa.Function) bool {
	n := nameOf(fn)
	isRuntime := n.pkg == runtimePath && n.receiver != "" && (n.receiver == "Runtime" || !token.IsExported(n.receiver))
	return len(fn.Blocks) == 0 || isRuntime || isMapIterator(n)
}

// resolve follows a call to each function that it may reach.
func (f *flow) resolve(in instance, site ssa.CallInstruction) {
	common := site.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		f.builtin(in.context, site, builtin.Name())
		return
	}
	f.watch(f.value(common.Value, 0, in.context), func(x fact) {
		switch {
		case common.IsInvoke():
			if method := f.method(x.concrete, common.Method); method != nil {
				f.connect(in, site, fact{fn: method}, x.concrete)
			}
		case x.fn != nil:
			f.connect(in, site, x, nil)
		case x.library != nil:
			f.callUnread(in, site, x.library)
		}
	})
}

// method returns the method of a concrete type that an interface's method stands for, or nil.
func (f *flow) method(concrete types.Type, wanted *types.Func) *ssa.Function {
	if concrete == nil {
		return nil
	}
	selection := f.program.ssa.MethodSets.MethodSet(concrete).Lookup(wanted.Pkg(), wanted.Name())
	if selection == nil || !types.Identical(selection.Type(), wanted.Type()) {
		return nil
	}
	return f.program.ssa.MethodValue(selection)
}

func (f *flow) builtin(c context, site ssa.CallInstruction, builtin string) {
	args := site.Common().Args
	if len(args) == 0 || !carries(args[0].Type()) || site.Value() == nil {
		return
	}
	result, first := f.value(site.Value(), 0, c), f.value(args[0], 0, c)
	switch builtin {
	case "append":
		grown := f.target(site.Value(), c)
		f.add(result, fact{target: grown})
		f.copy(result, first)
		f.load(grown, f.value(args[1], 0, c))
	case "copy":
		elements := &node{}
		f.load(elements, f.value(args[1], 0, c))
		f.store(first, elements)
	case "ssa:wrapnilchk":
		f.copy(result, first)
	}
}

// connect passes a call's arguments to one callee, and its results back. receiver is set for a call through an interface.
func (f *flow) connect(in instance, site ssa.CallInstruction, callee fact, receiver types.Type) {
	c := context{tick: in.tick, deferring: in.deferring}
	f.record(site, callee.fn, c, false)
	if isUnread(callee.fn) {
		f.callUnread(in, site, callee.fn)
		return
	}
	if returnsFunction(callee.fn.Signature) {
		c.site = site
	}
	entered := f.start(callee, c, f.systemOf[in.fn])
	params := callee.fn.Params
	if receiver != nil {
		if carries(receiver) {
			f.copy(f.value(params[0], 0, entered.context), f.pool(receiver))
		}
		params = params[1:]
	}
	args := site.Common().Args
	for i := range min(len(args), len(params)) {
		if carries(args[i].Type()) {
			f.copy(f.value(params[i], 0, entered.context), f.value(args[i], 0, in.context))
		}
	}
	for i, result := range slices.Collect(callee.fn.Signature.Results().Variables()) {
		if site.Value() != nil && carries(result.Type()) {
			f.copy(f.value(site.Value(), i, in.context), f.result(entered, i))
		}
	}
}

func returnsFunction(signature *types.Signature) bool {
	return signature.Results().Len() > 0 && isFunction(signature.Results().At(0).Type())
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// start runs a function value in a context, with the variables that it captured.
func (f *flow) start(callee fact, c context, system string) instance {
	if !c.tick && isMarkedTick(callee.fn) {
		c.tick = true
		system = "code marked //sortie:tick"
	}
	if c.site == nil {
		c.site = callee.made.site
	}
	for _, free := range callee.fn.FreeVars {
		if carries(free.Type()) {
			f.copy(f.value(free, 0, c), f.value(free, captured, callee.made))
		}
	}
	in := instance{callee.fn, c}
	f.enter(in, system)
	return in
}

func (f *flow) record(site ssa.CallInstruction, callee *ssa.Function, c context, callback bool) {
	i := slices.IndexFunc(f.callsAt[site], func(known *call) bool { return known.callee == callee })
	if i < 0 {
		i = len(f.callsAt[site])
		edge := &call{site: site, callee: callee, callback: callback}
		f.callsAt[site] = append(f.callsAt[site], edge)
		f.callsTo[callee] = append(f.callsTo[callee], edge)
	}
	edge := f.callsAt[site][i]
	edge.inTick = edge.inTick || c.tick
	edge.immediate = edge.immediate || !c.deferring
}

// callUnread assumes of a function whose body is not read that it calls the functions that it is
// given, and the methods of the interfaces, and may return any value of the right type that such a function was given.
func (f *flow) callUnread(in instance, site ssa.CallInstruction, library *ssa.Function) {
	n := nameOf(library)
	if n == (name{pkg: "reflect", function: "TypeFor"}) && len(library.TypeArgs()) == 1 {
		f.reflect(library.TypeArgs()[0])
	}
	if isObserver(n) {
		return
	}
	c := context{tick: in.tick, deferring: in.deferring || n.pkg == ecsPath}
	callBack := func(callee fact) {
		f.record(site, callee.fn, c, true)
		if !isUnread(callee.fn) {
			f.startWithPools(callee, c, f.systemOf[in.fn])
		}
	}
	for _, arg := range site.Common().Args {
		if !carries(arg.Type()) {
			continue
		}
		given := f.value(arg, 0, in.context)
		if isPooled(arg.Type()) {
			f.copy(f.pool(arg.Type()), given)
			if element := elementOf(arg.Type()); element != nil {
				f.load(f.pool(element), given)
			}
		}
		wanted, isInterface := arg.Type().Underlying().(*types.Interface)
		f.watch(given, func(x fact) {
			if x.fn != nil {
				callBack(x)
			}
			if !isInterface {
				return
			}
			for abstract := range wanted.Methods() {
				if method := f.method(x.concrete, abstract); method != nil {
					callBack(fact{fn: method})
				}
			}
		})
	}
	for i, result := range slices.Collect(site.Common().Signature().Results().Variables()) {
		if site.Value() == nil || !carries(result.Type()) {
			continue
		}
		returned := f.value(site.Value(), i, in.context)
		if isFunction(result.Type()) {
			f.add(returned, fact{library: library})
		}
		if isPooled(result.Type()) {
			f.copy(returned, f.pool(result.Type()))
		}
	}
}

// isPooled leaves out the types so common that one pool of them would join unrelated code.
func isPooled(t types.Type) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Pkg() != nil && named.Obj().Pkg().Path() != "iter" && carries(t)
	}
	element := elementOf(t)
	return element != nil && (isFunction(element) || isPooled(element))
}

// startWithPools runs a function whose arguments come from code that is not read.
func (f *flow) startWithPools(callee fact, c context, system string) {
	in := f.start(callee, c, system)
	for _, param := range callee.fn.Params {
		if isPooled(param.Type()) {
			f.copy(f.value(param, 0, in.context), f.pool(param.Type()))
		}
	}
}

func (f *flow) reflect(t types.Type) {
	if !types.IsInterface(t) {
		f.add(&f.reflected, fact{concrete: f.canonical(t)})
		f.add(&f.reflected, fact{concrete: f.canonical(types.NewPointer(t))})
	}
}
