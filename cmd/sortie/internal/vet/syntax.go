package vet

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// syntaxPath is a node, followed by those that enclose it.
type syntaxPath struct {
	nodes []ast.Node
	info  *types.Info
}

// enclosing returns the innermost node that holds pos.
func (p *program) enclosing(pos token.Pos) syntaxPath {
	s := p.sourceAt(pos)
	var nodes []ast.Node
	ast.Inspect(s.file, func(node ast.Node) bool {
		holds := node != nil && node.Pos() <= pos && pos < node.End()
		if holds {
			nodes = append(nodes, node)
		}
		return holds
	})
	slices.Reverse(nodes)
	return syntaxPath{nodes, s.pkg.TypesInfo}
}

func (s syntaxPath) parent() syntaxPath { return syntaxPath{s.nodes[1:], s.info} }

func (s syntaxPath) callee(node ast.Node) name {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return name{}
	}
	switch object := typeutil.Callee(s.info, call).(type) {
	case *types.Func:
		return nameOfObject(object)
	case *types.Builtin:
		return name{function: object.Name()}
	}
	return name{}
}

// text returns the source of an expression, less the marks of markRoundings.
func (p *program) text(e ast.Expr) string {
	var out bytes.Buffer
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 1 {
			// A mark starts where its operand does, which a written operator cannot.
			if mark, ok := call.Args[0].(*ast.UnaryExpr); ok && mark.OpPos == mark.X.Pos() {
				call.Args[0] = mark.X
				defer func() { call.Args[0] = mark }()
			}
		}
	}
	if err := format.Node(&out, p.fset, e); err != nil {
		panic(err) // e was parsed, and a buffer takes everything
	}
	return out.String()
}

// brief is text for a message, which has one line.
func (p *program) brief(e ast.Expr) string {
	const longest = 60
	text := p.text(e)
	if len(text) > longest || strings.Contains(text, "\n") {
		return "..."
	}
	return text
}
