package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

func fuseAnalyzer(p *program) *analysis.Analyzer {
	costs := inlineCosts{}
	return newAnalyzer("fuse", "reports a product in a tick that the compiler may fuse with a sum", func(pass *analysis.Pass) {
		for fn := range p.flow.tickFunctions(pass.Pkg) {
			t := tracer{costs: costs, found: func(product, sum *ssa.BinOp) {
				if !p.excused(sum.Pos()) && !p.excused(product.Pos()) {
					p.reportHazard(pass, fn, p.fusion(product, sum))
				}
			}}
			t.trace(fn, nil, nil, memory{})
			for instruction := range instructions(fn) {
				if op, ok := instruction.(*ssa.BinOp); ok && (op.Op == token.MUL || op.Op == token.QUO) && isBasic(op.Type(), types.IsComplex) {
					p.reportHazard(pass, fn, hazard{pos: op.Pos(), problem: "complex arithmetic has multiply-adds that may fuse", remedy: "use a geom.Vec"})
				}
			}
		}
	})
}

// fusion describes a product and a sum that may fuse. It is placed at the product, which is what must change.
func (p *program) fusion(product, sum *ssa.BinOp) hazard {
	const differs = "rounds differently on some processors"
	if !p.editable(product.Pos()) && p.editable(sum.Pos()) {
		return hazard{
			pos:     sum.Pos(),
			problem: fmt.Sprintf("a multiply-add with the product at %s may fuse, which %s", p.place(product.Pos(), sum.Pos()), differs),
			remedy:  fmt.Sprintf("wrap the call that returns it in %s(...)", product.Type().Underlying()),
		}
	}
	h := hazard{pos: product.Pos(), problem: "this multiply-add may fuse, which " + differs}
	if p.place(sum.Pos(), h.pos) != p.place(h.pos, h.pos) {
		h.problem = fmt.Sprintf("this product may fuse into a multiply-add with the sum at %s, which %s", p.place(sum.Pos(), h.pos), differs)
	}
	mended, edits := p.rounding(product.Pos())
	h.remedy = fmt.Sprintf("wrap the product in %s(...)", product.Type().Underlying())
	if edits != nil {
		h.remedy = fmt.Sprintf("write %s, or run sortie vet -fix", mended)
		h.edits = edits
	}
	return h
}

// rounding returns how to write the product at pos so that it is rounded, and the edits that do so, if it is safe to make them.
func (p *program) rounding(pos token.Pos) (mended string, edits []analysis.TextEdit) {
	insert := func(at token.Pos, text string) analysis.TextEdit {
		return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
	}
	for path := p.enclosing(pos); len(path.nodes) > 0; path = path.parent() {
		switch node := path.nodes[0].(type) {
		case *ast.BinaryExpr:
			conversion, ok := p.spell(path.info.TypeOf(node), pos)
			if !ok {
				return "", nil
			}
			mended = fmt.Sprintf("%s(%s)", conversion, p.brief(node))
			if parentheses, ok := path.nodes[1].(*ast.ParenExpr); ok {
				// The space keeps the name apart from a keyword, as in return(a*b).
				return mended, []analysis.TextEdit{insert(parentheses.Pos(), " "+conversion)}
			}
			return mended, []analysis.TextEdit{insert(node.Pos(), conversion+"("), insert(node.End(), ")")}
		case *ast.AssignStmt:
			if node.Tok != token.MUL_ASSIGN && node.Tok != token.QUO_ASSIGN {
				return "", nil
			}
			variable, factor := node.Lhs[0], node.Rhs[0]
			conversion, ok := p.spell(path.info.TypeOf(variable), pos)
			// The mended statement names the variable twice.
			if !ok || !path.isPlain(variable) {
				return "", nil
			}
			opening := fmt.Sprintf("= %s(%s %c ", conversion, p.text(variable), node.Tok.String()[0])
			closing := ")"
			if _, isBinary := factor.(*ast.BinaryExpr); isBinary {
				opening += "("
				closing += ")"
			}
			mended = p.text(variable) + " " + opening + p.brief(factor) + closing
			return mended, []analysis.TextEdit{{Pos: node.TokPos, End: factor.Pos(), NewText: []byte(opening)}, insert(factor.End(), closing)}
		}
	}
	return "", nil
}

// spell returns the name by which the code at pos can refer to t, or false if it has none.
func (p *program) spell(t types.Type, pos token.Pos) (string, bool) {
	s := p.sourceAt(pos)
	spelled := types.TypeString(t, func(pkg *types.Package) string {
		for _, spec := range s.file.Imports {
			if imported := s.pkg.TypesInfo.PkgNameOf(spec); imported != nil && imported.Imported() == pkg && imported.Name() != "." {
				return imported.Name()
			}
		}
		return ""
	})
	meaning, err := types.Eval(p.fset, s.pkg.Types, pos, spelled)
	return spelled, err == nil && meaning.IsType() && types.Identical(meaning.Type, t)
}
