package vet

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// hasDirective reports whether a comment is //sortie:name, with or without words after it.
func hasDirective(comment *ast.Comment, name string) bool {
	words := strings.Fields(strings.Trim(comment.Text, "/*"))
	return len(words) > 0 && words[0] == "sortie:"+name
}

// docComments returns the lines of the comment above a declared function.
func docComments(fn *ssa.Function) []*ast.Comment {
	if declaration, ok := fn.Syntax().(*ast.FuncDecl); ok && declaration.Doc != nil {
		return declaration.Doc.List
	}
	return nil
}

func isMarkedTick(fn *ssa.Function) bool {
	return slices.ContainsFunc(docComments(fn), func(c *ast.Comment) bool { return hasDirective(c, "tick") })
}

func isMarkedNoInline(fn *ssa.Function) bool {
	return slices.ContainsFunc(docComments(fn), func(c *ast.Comment) bool { return c.Text == "//go:noinline" })
}

// excusedLines returns the lines that end in //sortie:ignore, and those below a comment that holds it.
func excusedLines(fset *token.FileSet, file *ast.File) map[int]bool {
	excused := map[int]bool{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !hasDirective(comment, "ignore") {
				continue
			}
			line := fset.Position(comment.Pos()).Line
			if !hasCode(fset, file, line) {
				line = fset.Position(group.End()).Line + 1
			}
			excused[line] = true
		}
	}
	return excused
}

func hasCode(fset *token.FileSet, file *ast.File, line int) bool {
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if fset.Position(node.Pos()).Line == line || fset.Position(node.End()).Line == line {
				return true
			}
		}
	}
	return false
}

func (p *program) excused(pos token.Pos) bool {
	s := p.sourceAt(pos)
	return s != nil && s.excused[p.fset.Position(pos).Line]
}
