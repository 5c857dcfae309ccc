package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

// place names pos for a reader who is looking at from.
func (p *program) place(pos, from token.Pos) string {
	position := p.fset.Position(pos)
	if p.fset.File(pos) == p.fset.File(from) {
		return fmt.Sprintf("line %d", position.Line)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(position.Filename), position.Line)
}

// hazard is something that a tick must not do.
type hazard struct {
	pos             token.Pos
	problem, remedy string
	edits           []analysis.TextEdit
}

// reportHazard reports a hazard met in fn, unless it is excused. One in a dependency,
// which the user cannot change, is reported at each of their calls that leads to it.
func (p *program) reportHazard(pass *analysis.Pass, fn *ssa.Function, h hazard) {
	if !h.pos.IsValid() || p.excused(h.pos) {
		return
	}
	var entries []*call
	if !p.editable(h.pos) {
		entries = p.callsFromEditable(fn, map[*ssa.Function]bool{})
	}
	for _, entry := range entries {
		if pos := p.callPos(entry.site); !p.excused(pos) {
			pass.Reportf(pos, "in a dependency, at %s, %s, in %s; use package geom or code of your own instead",
				p.place(h.pos, pos), h.problem, p.flow.systemOf[fn])
		}
	}
	if len(entries) > 0 {
		return
	}
	d := analysis.Diagnostic{Pos: h.pos, Message: fmt.Sprintf("%s, in %s; %s", h.problem, p.flow.systemOf[fn], h.remedy)}
	if h.edits != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: h.remedy, TextEdits: h.edits}}
	}
	pass.Report(d)
}

func (p *program) callsFromEditable(fn *ssa.Function, seen map[*ssa.Function]bool) (entries []*call) {
	seen[fn] = true
	for _, c := range p.flow.callsTo[fn] {
		switch caller := c.site.Parent(); {
		case !c.inTick:
		case p.editable(c.site.Pos()):
			entries = append(entries, c)
		case !seen[caller]:
			entries = append(entries, p.callsFromEditable(caller, seen)...)
		}
	}
	return entries
}

// callPos returns where a call starts. Package ssa gives the position of its parenthesis.
func (p *program) callPos(site ssa.CallInstruction) token.Pos {
	pos := site.Common().Pos()
	if syntax := site.Parent().Syntax(); syntax != nil {
		for node := range ast.Preorder(syntax) {
			if call, ok := node.(*ast.CallExpr); ok && call.Lparen == pos {
				return call.Pos()
			}
		}
	}
	return pos
}
