package vet

import (
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

func pointerAnalyzer(p *program) *analysis.Analyzer {
	changes, origins := findChanges(p.flow), findOrigins(p.flow)
	return newAnalyzer("pointer", "reports a component pointer that is used after a change that may move it", func(pass *analysis.Pass) {
		for _, fn := range p.flow.functions {
			if !p.flow.declares(pass.Pkg, fn) || !p.editable(fn.Pos()) {
				continue
			}
			if p.flow.systemOf[fn] != "" {
				p.reportKeptPointers(pass, fn, origins)
			}
			if !p.flow.immediate[fn] {
				continue
			}
			s := staleSearch{changes: changes, origins: origins, uses: map[ssa.Value]staleUse{}}
			s.search(fn)
			for _, use := range s.uses {
				if !p.excused(use.pos) {
					pass.Reportf(use.pos, "this component pointer is used after the change at %s, which may move the component; "+
						"get the pointer again after it, or make the change last", p.place(use.change, use.pos))
				}
			}
		}
	})
}

// reportKeptPointers reports the pointers that a tick uses, but that were taken once, outside it.
func (p *program) reportKeptPointers(pass *analysis.Pass, fn *ssa.Function, o *origins) {
	reported := map[location]bool{}
	for instruction := range instructions(fn) {
		load, ok := instruction.(*ssa.UnOp)
		if !ok || load.Op != token.MUL || !isPointer(load) {
			continue
		}
		kept := locationOf(load.X)
		taken, isKept := o.keptBySetup[kept]
		if isKept && !o.setInTick[kept] && !reported[kept] && !p.excused(load.Pos()) && !p.excused(taken) {
			reported[kept] = true
			pass.Reportf(load.Pos(), "this component pointer is kept from %s, and any later change or rewind may move the component; "+
				"keep the entity, and get the pointer in each tick", p.place(taken, load.Pos()))
		}
	}
}

// staleness holds, for each pointer or variable that may be out of date, the place of the change that made it so.
type staleness map[ssa.Value]token.Pos

type staleUse struct{ pos, change token.Pos }

// staleSearch follows the component pointers of one function along its branches.
type staleSearch struct {
	changes changes
	origins *origins
	tracked []ssa.Value
	// uses holds the first use of each pointer that is out of date.
	uses map[ssa.Value]staleUse
}

func (s *staleSearch) search(fn *ssa.Function) {
	s.track(fn)
	if len(s.tracked) == 0 {
		return
	}
	entering := map[*ssa.BasicBlock]staleness{fn.Blocks[0]: {}}
	for pending := []*ssa.BasicBlock{fn.Blocks[0]}; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		stale := maps.Clone(entering[block])
		for _, instruction := range block.Instrs {
			s.step(instruction, stale)
		}
		successors := block.Succs
		if isLoopBody(fn) && goesRoundAgain(block) {
			successors = fn.Blocks[:1]
		}
		for _, next := range successors {
			before, seen := entering[next]
			after := across(block, next, stale)
			maps.Copy(after, before)
			if !seen || len(after) > len(before) {
				entering[next] = after
				pending = append(pending, next)
			}
		}
	}
}

// goesRoundAgain reports whether a block of a loop's body ends by asking the iterator for more.
func goesRoundAgain(block *ssa.BasicBlock) bool {
	end, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	return ok && end.Results[0].Name() == "true:bool"
}

func (s *staleSearch) track(fn *ssa.Function) {
	consider := func(v ssa.Value) {
		if s.origins.values[v] != notComponent || s.isVariable(v) {
			s.tracked = append(s.tracked, v)
		}
	}
	for _, param := range fn.Params {
		consider(param)
	}
	for _, free := range fn.FreeVars {
		consider(free)
	}
	for instruction := range instructions(fn) {
		if v, ok := instruction.(ssa.Value); ok {
			consider(v)
		}
	}
}

// isVariable reports whether v is the address of a variable that may hold a component pointer.
func (s *staleSearch) isVariable(v ssa.Value) bool {
	return s.origins.variables[variableOf(v)] != notComponent
}

// across returns the staleness on entering next from block.
func across(block, next *ssa.BasicBlock, stale staleness) staleness {
	after := maps.Clone(stale)
	for _, instruction := range next.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok {
			after.assign(phi, stale, phi.Edges[slices.Index(next.Preds, block)])
		}
	}
	return after
}

// assign gives to the staleness that from has in source.
func (s staleness) assign(to ssa.Value, source staleness, from ssa.Value) {
	if change, ok := source[from]; ok {
		s[to] = change
	} else {
		delete(s, to)
	}
}

func (s *staleSearch) step(instruction ssa.Instruction, stale staleness) {
	switch i := instruction.(type) {
	case *ssa.Phi:
		return
	case *ssa.BinOp, *ssa.MakeClosure:
		// Comparing a pointer, or capturing its variable, does not follow it.
	case *ssa.UnOp:
		if s.isVariable(i.X) {
			stale.assign(i, stale, i.X)
			return
		}
		s.use(i, i.X, stale)
	case *ssa.Store:
		if s.isVariable(i.Addr) {
			stale.assign(i.Addr, stale, i.Val)
			return
		}
		s.use(i, i.Addr, stale)
		s.use(i, i.Val, stale)
	default:
		for _, operand := range instruction.Operands(nil) {
			if closure, ok := (*operand).(*ssa.MakeClosure); ok {
				s.runClosure(closure, stale)
			} else if !s.isVariable(*operand) {
				s.use(instruction, *operand, stale)
			}
		}
	}
	if site, ok := instruction.(*ssa.Call); ok && s.changes.at(site) {
		for _, v := range s.tracked {
			stale[v] = positionOf(site)
		}
	}
	if v, ok := instruction.(ssa.Value); ok {
		delete(stale, v)
	}
}

// runClosure accounts for what a closure that is called, or passed on, does with the variables that it captures.
func (s *staleSearch) runClosure(closure *ssa.MakeClosure, stale staleness) {
	for i, variable := range closure.Bindings {
		change, isStale := stale[variable]
		if !isStale {
			continue
		}
		uses := *closure.Fn.(*ssa.Function).FreeVars[i].Referrers()
		if slices.ContainsFunc(uses, func(use ssa.Instruction) bool { _, ok := use.(*ssa.Store); return ok }) {
			delete(stale, variable)
		} else if len(uses) > 0 {
			s.note(variable, staleUse{positionOf(uses[0]), change})
		}
	}
}

func (s *staleSearch) use(at ssa.Instruction, pointer ssa.Value, stale staleness) {
	change, isStale := stale[pointer]
	if !isStale {
		return
	}
	if load, ok := pointer.(*ssa.UnOp); ok {
		pointer = load.X
	}
	s.note(pointer, staleUse{positionOf(at), change})
}

func (s *staleSearch) note(pointer ssa.Value, use staleUse) {
	if first, ok := s.uses[pointer]; !ok || use.pos < first.pos {
		s.uses[pointer] = use
	}
}

// positionOf returns the position of an instruction or, for one that the source only implies, of something near it.
func positionOf(instruction ssa.Instruction) token.Pos {
	if site, ok := instruction.(*ssa.Call); ok && !site.Pos().IsValid() && len(site.Call.Args) > 0 {
		if body := functionOf(site.Call.Args[0]); body != nil {
			return body.Pos()
		}
	}
	following := instruction.Block().Instrs
	for _, next := range following[slices.Index(following, instruction):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	return instruction.Parent().Pos()
}
