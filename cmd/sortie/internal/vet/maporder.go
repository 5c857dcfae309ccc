package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

const mapRemedy = "range over slices.Sorted(maps.Keys(m)), or keep a slice"

func mapOrderAnalyzer(p *program) *analysis.Analyzer {
	return newAnalyzer("maporder", "reports code in a tick that depends on the order of a map", func(pass *analysis.Pass) {
		for fn := range p.flow.tickFunctions(pass.Pkg) {
			for instruction := range instructions(fn) {
				if pos, problem := p.mapOrderProblem(instruction); problem != "" {
					p.reportHazard(pass, fn, hazard{pos: pos, problem: problem, remedy: mapRemedy})
				}
			}
		}
	})
}

func (p *program) mapOrderProblem(instruction ssa.Instruction) (token.Pos, string) {
	switch i := instruction.(type) {
	case *ssa.Range:
		_, isMap := i.X.Type().Underlying().(*types.Map)
		if isMap && !p.enclosing(i.Pos()).loopIgnoresOrder() {
			return i.Pos(), "ranging over a map goes in a random order"
		}
	case *ssa.Call:
		for _, callee := range p.flow.namesCalledInTick(i) {
			if isMapIterator(callee) && i.Pos().IsValid() && !p.enclosing(i.Pos()).resultIgnoresOrder() {
				return p.callPos(i), callee.function + " goes over a map in a random order"
			}
		}
	}
	return token.NoPos, ""
}

func isMapIterator(n name) bool {
	switch n.pkg {
	case "maps", "golang.org/x/exp/maps":
		return n.function == "Keys" || n.function == "Values" || n.function == "All"
	case "sync":
		return n.receiver == "Map" && n.function == "Range"
	case "reflect":
		return n.function == "MapKeys" || n.function == "MapRange"
	}
	return false
}

// resultIgnoresOrder reports whether what a call yields is sorted, or put in another map, before it is used.
func (s syntaxPath) resultIgnoresOrder() bool {
	outer := s.parent()
	switch parent := outer.nodes[0].(type) {
	case *ast.CallExpr:
		switch callee := s.callee(parent); callee.pkg + "." + callee.function {
		case "slices.Sorted", "slices.SortedFunc", "slices.SortedStableFunc", "maps.Collect", "maps.Insert":
			return true
		case "slices.Collect", "slices.AppendSeq":
			return outer.resultIgnoresOrder()
		}
	case *ast.AssignStmt:
		return len(parent.Lhs) == 1 && outer.isSortedNext(parent.Lhs[0])
	case *ast.RangeStmt:
		return outer.loopIgnoresOrder()
	}
	return false
}

// loopIgnoresOrder reports whether a range statement only counts, deletes, copies by key, or collects what is then sorted.
func (s syntaxPath) loopIgnoresOrder() bool {
	loop, ok := s.nodes[0].(*ast.RangeStmt)
	return ok && (loop.Key == nil || s.allIgnoreOrder(loop, loop.Body.List))
}

func (s syntaxPath) allIgnoreOrder(loop *ast.RangeStmt, statements []ast.Stmt) bool {
	return !slices.ContainsFunc(statements, func(statement ast.Stmt) bool { return !s.ignoresOrder(loop, statement) })
}

func (s syntaxPath) ignoresOrder(loop *ast.RangeStmt, statement ast.Stmt) bool {
	isKey := func(e ast.Expr) bool { return types.ExprString(e) == types.ExprString(loop.Key) }
	isEntry := func(e ast.Expr) bool {
		index, ok := e.(*ast.IndexExpr)
		return ok && isKey(index.Index)
	}
	switch statement := statement.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return s.allIgnoreOrder(loop, statement.List)
	case *ast.IfStmt:
		return statement.Init == nil && s.isPlain(statement.Cond) &&
			s.ignoresOrder(loop, statement.Body) && s.ignoresOrder(loop, statement.Else)
	case *ast.BranchStmt:
		return statement.Tok == token.CONTINUE && statement.Label == nil
	case *ast.ExprStmt:
		return s.callee(statement.X) == name{function: "delete"} && isKey(statement.X.(*ast.CallExpr).Args[1])
	case *ast.IncDecStmt:
		return isEntry(statement.X)
	case *ast.AssignStmt:
		if len(statement.Lhs) != 1 {
			return false
		}
		to, from := statement.Lhs[0], statement.Rhs[0]
		if s.callee(from) == (name{function: "append"}) && !isEntry(to) {
			return !slices.ContainsFunc(from.(*ast.CallExpr).Args, func(arg ast.Expr) bool { return !s.isPlain(arg) }) && s.isSortedNext(to)
		}
		return isEntry(to) && s.isPlain(from)
	}
	return false
}

// isPlain reports whether an expression calls nothing that could see or change what earlier rounds of a loop did.
func (s syntaxPath) isPlain(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && !s.info.Types[call.Fun].IsType() {
			callee := s.callee(call)
			reads := []name{{function: "min"}, {function: "max"}, {ecsPath, "World", "Alive"}}
			if !slices.Contains(reads, callee) && !returnsComponents(callee) {
				return false
			}
		}
	}
	return true
}

// isSortedNext reports whether the first statement after this one that mentions a slice sorts it.
func (s syntaxPath) isSortedNext(slice ast.Expr) bool {
	var statements []ast.Stmt
	switch block := s.nodes[1].(type) {
	case *ast.BlockStmt:
		statements = block.List
	case *ast.CaseClause:
		statements = block.Body
	}
	for _, statement := range statements {
		if statement.Pos() < s.nodes[0].End() || !mentions(statement, types.ExprString(slice)) {
			continue
		}
		call, ok := statement.(*ast.ExprStmt)
		if !ok {
			return false
		}
		callee := s.callee(call.X)
		return callee.pkg == "slices" && strings.HasPrefix(callee.function, "Sort") ||
			callee.pkg == "sort" && !strings.Contains(callee.function, "Search")
	}
	return false
}

func mentions(statement ast.Stmt, expression string) bool {
	for node := range ast.Preorder(statement) {
		if e, ok := node.(ast.Expr); ok && types.ExprString(e) == expression {
			return true
		}
	}
	return false
}
