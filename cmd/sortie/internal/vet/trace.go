package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// tracer follows unrounded products through one function as the compiler does: through
// variables, struct fields, memory that was just written, and the calls that it may inline.
type tracer struct {
	costs inlineCosts
	found func(product, sum *ssa.BinOp)
	// active holds the functions being traced, and unknowns counts the values that have been named.
	active   []*ssa.Function
	unknowns int
}

func (t *tracer) unknown() symbol {
	t.unknowns++
	return symbol{id: fmt.Sprint("v", t.unknowns)}
}

// merge returns what is known of a value that is one of several.
func (t *tracer) merge(choices []symbol) symbol {
	if len(choices) == 1 {
		return choices[0]
	}
	var memories []memory
	for _, choice := range choices {
		m := memory{}
		m.store("", choice)
		memories = append(memories, m)
	}
	return part(symbol{id: t.unknown().id, parts: common(memories)}, "")
}

// frame is one call in progress.
type frame struct {
	*tracer
	values map[ssa.Value]symbol
	memory memory
}

// edge leads from one block to another.
type edge struct{ from, to *ssa.BasicBlock }

// trace goes once through each block of fn that can run, and returns its result and the memory that it leaves.
func (t *tracer) trace(fn *ssa.Function, args, bindings []symbol, before memory) (symbol, memory) {
	t.active = append(t.active, fn)
	defer func() { t.active = t.active[:len(t.active)-1] }()
	f := frame{tracer: t, values: map[ssa.Value]symbol{}}
	for i, arg := range args {
		f.values[fn.Params[i]] = arg
	}
	for i, binding := range bindings {
		f.values[fn.FreeVars[i]] = binding
	}
	taken := map[edge]memory{}
	var results []symbol
	var afters []memory
	for _, block := range reversePostorder(fn) {
		if !f.begin(block, taken, before) {
			continue
		}
		successors := block.Succs
		for _, instruction := range block.Instrs {
			switch i := instruction.(type) {
			case *ssa.Phi:
			case *ssa.If:
				successors = f.branches(i)
			case *ssa.Return:
				results = append(results, f.tuple(i.Results))
				afters = append(afters, f.memory)
			case *ssa.Store:
				f.memory.store(f.of(i.Addr).id, f.of(i.Val))
			case ssa.Value:
				f.values[i] = f.evaluate(i)
			}
		}
		for _, next := range successors {
			taken[edge{block, next}] = f.memory
		}
	}
	return t.merge(results), common(afters)
}

func reversePostorder(fn *ssa.Function) (order []*ssa.BasicBlock) {
	seen := make([]bool, len(fn.Blocks))
	var visit func(block *ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		if !seen[block.Index] {
			seen[block.Index] = true
			for _, next := range block.Succs {
				visit(next)
			}
			order = append(order, block)
		}
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// begin joins what is known on the edges into a block. It reports false if none is taken.
func (f *frame) begin(block *ssa.BasicBlock, taken map[edge]memory, before memory) bool {
	var memories []memory
	if block.Index == 0 {
		memories = append(memories, before)
	}
	for _, from := range block.Preds {
		if m, ok := taken[edge{from, block}]; ok {
			memories = append(memories, m)
		}
	}
	f.memory = common(memories)
	isLoop := slices.ContainsFunc(block.Preds, block.Dominates)
	for _, instruction := range block.Instrs {
		phi, ok := instruction.(*ssa.Phi)
		if !ok {
			break
		}
		var choices []symbol
		for i, from := range block.Preds {
			if _, ok := taken[edge{from, block}]; ok && !isLoop {
				choices = append(choices, f.of(phi.Edges[i]))
			}
		}
		f.values[phi] = f.merge(choices)
	}
	return len(memories) > 0
}

func (f *frame) branches(branch *ssa.If) []*ssa.BasicBlock {
	successors := branch.Block().Succs
	switch condition := f.of(branch.Cond).constant; {
	case condition == nil:
		return successors
	case constant.BoolVal(condition):
		return successors[:1]
	}
	return successors[1:]
}

func (f *frame) of(v ssa.Value) symbol {
	s, ok := f.values[v]
	if ok {
		return s
	}
	switch v := v.(type) {
	case *ssa.Const:
		return symbol{id: v.Name(), constant: v.Value}
	case *ssa.Global:
		return symbol{id: "global(" + v.String() + ")"}
	case *ssa.Function:
		return symbol{id: v.String(), fn: v}
	}
	f.values[v] = f.unknown()
	return f.values[v]
}

func (f *frame) tuple(values []ssa.Value) symbol {
	if len(values) == 1 {
		return f.of(values[0])
	}
	s := symbol{id: f.unknown().id, parts: memory{}}
	for i, v := range values {
		s.parts.store(fmt.Sprint(".", i), f.of(v))
	}
	return s
}

func (f *frame) evaluate(v ssa.Value) symbol {
	s := f.unknown()
	switch v := v.(type) {
	case *ssa.Alloc:
		s.id = localPrefix + s.id
	case *ssa.FieldAddr:
		s.id = fmt.Sprint(f.of(v.X).id, ".", v.Field)
	case *ssa.IndexAddr:
		s.id = f.of(v.X).id + ".[" + f.of(v.Index).id + "]"
	case *ssa.Field:
		return part(f.of(v.X), fmt.Sprint(".", v.Field))
	case *ssa.Index:
		return part(f.of(v.X), ".["+f.of(v.Index).id+"]")
	case *ssa.Extract:
		return part(f.of(v.Tuple), fmt.Sprint(".", v.Index))
	case *ssa.ChangeType:
		return f.of(v.X)
	case *ssa.MakeClosure:
		s.fn = v.Fn.(*ssa.Function)
		for _, binding := range v.Bindings {
			s.bindings = append(s.bindings, f.of(binding))
		}
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return f.memory.load(f.of(v.X).id)
		}
		if v.Op == token.SUB {
			s.product = f.of(v.X).product
		}
	case *ssa.BinOp:
		f.arithmetic(&s, v)
	case *ssa.Call:
		return f.call(v.Common())
	}
	return s
}

func (f *frame) arithmetic(result *symbol, op *ssa.BinOp) {
	x, y := f.of(op.X), f.of(op.Y)
	if x.constant != nil && y.constant != nil {
		// The compiler works this out itself.
		if isBasic(op.Type(), types.IsBoolean) {
			result.constant = constant.MakeBool(constant.Compare(x.constant, op.Op, y.constant))
		}
		return
	}
	if !isBasic(op.Type(), types.IsFloat) {
		return
	}
	switch op.Op {
	case token.MUL:
		result.product = op
		// The compiler doubles a number by adding it to itself.
		if doubled := cmp.Or(x.product, y.product); doubled != nil && numberOf(cmp.Or(x.constant, y.constant)) == 2 {
			f.found(doubled, op)
		}
	case token.QUO:
		// The compiler multiplies instead of dividing by a power of two.
		if isPowerOfTwo(y.constant) {
			result.product = op
		}
	case token.ADD, token.SUB:
		for _, product := range []*ssa.BinOp{x.product, y.product} {
			if product != nil {
				f.found(product, op)
			}
		}
	}
}

// numberOf returns 0 for a value that is not constant.
func numberOf(value constant.Value) float64 {
	if value == nil {
		return 0
	}
	number, _ := constant.Float64Val(value)
	return number
}

func isPowerOfTwo(value constant.Value) bool {
	fraction, _ := math.Frexp(numberOf(value))
	return math.Abs(fraction) == 0.5
}

func (f *frame) call(call *ssa.CallCommon) symbol {
	if _, isBuiltin := call.Value.(*ssa.Builtin); isBuiltin {
		return f.unknown()
	}
	var args []symbol
	for _, arg := range call.Args {
		args = append(args, f.of(arg))
	}
	callee := f.of(call.Value)
	if callee.fn != nil && !call.IsInvoke() && f.costs.mayInline(callee.fn) && !slices.Contains(f.active, callee.fn) {
		var result symbol
		result, f.memory = f.trace(callee.fn, args, callee.bindings, f.memory)
		return result
	}
	// A function that is not read may be inlined, as Get is, and then the compiler sees that it changes nothing.
	if callee.fn == nil || !isUnread(callee.fn) && !f.costs.mayInline(callee.fn) {
		f.memory.forgetShared()
	}
	for _, arg := range args {
		if callee.fn == nil || !isUnread(callee.fn) {
			f.memory.forget(arg.id)
		}
		// An iterator is inlined, and the body of the loop into it.
		if arg.fn != nil && isLoopBody(arg.fn) && !slices.Contains(f.active, arg.fn) {
			_, after := f.trace(arg.fn, nil, arg.bindings, f.memory)
			f.memory = common([]memory{f.memory, after})
		}
	}
	if callee.fn != nil && returnsComponents(nameOf(callee.fn)) {
		// To ask twice gives the same pointers.
		id := "get(" + callee.id
		for _, arg := range args {
			id += "," + arg.id
		}
		return symbol{id: id + ")"}
	}
	return f.unknown()
}

// isLoopBody reports whether fn is the body of a loop over an iterator.
func isLoopBody(fn *ssa.Function) bool {
	_, ok := fn.Syntax().(*ast.RangeStmt)
	return ok
}
