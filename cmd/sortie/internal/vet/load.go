package vet

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

const (
	module      = "github.com/sortie/sortie"
	ecsPath     = module + "/ecs"
	enginePath  = module + "/engine"
	runtimePath = module + "/runtime"
	tiledPath   = module + "/assets/tiled"
)

// program is the code under check.
type program struct {
	fset *token.FileSet
	ssa  *ssa.Program
	// named are the packages on the command line. followed are those whose function bodies are read.
	named, followed []*packages.Package
	sources         map[*token.File]*source
	flow            *flow
}

// source is one file of a followed package.
type source struct {
	pkg  *packages.Package
	file *ast.File
	// editable is true of the user's own files, as opposed to a dependency's.
	editable bool
	// excused holds the lines that a comment excuses.
	excused map[int]bool
}

// sourceAt returns the file that holds pos, or nil.
func (p *program) sourceAt(pos token.Pos) *source { return p.sources[p.fset.File(pos)] }

func (p *program) editable(pos token.Pos) bool {
	s := p.sourceAt(pos)
	return s != nil && s.editable
}

func load(options Options) (*program, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles |
			packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Dir: options.Dir, Fset: token.NewFileSet(),
	}
	if options.Tags != "" {
		config.BuildFlags = []string{"-tags=" + options.Tags}
	}
	listed, err := packages.Load(config, options.Patterns...)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(options.Patterns, " "))
	}
	followed := chooseFollowed(listed)
	config.Mode |= packages.LoadAllSyntax
	config.ParseFile = parseFollowed(listed, followed)
	named, err := packages.Load(config, options.Patterns...)
	if err != nil {
		return nil, err
	}
	return build(config.Fset, named, followed)
}

// chooseFollowed returns the IDs of the packages to read in full: the user's, their libraries,
// and those parts of Sortie that can be part of a simulation.
func chooseFollowed(named []*packages.Package) map[string]bool {
	followed := map[string]bool{}
	var follow func(pkg *packages.Package)
	follow = func(pkg *packages.Package) {
		if followed[pkg.ID] || pkg.Module == nil || isService(pkg.PkgPath) {
			return
		}
		followed[pkg.ID] = true
		for _, imported := range pkg.Imports {
			// Sortie's own libraries decode files and drive devices. None is part of a simulation.
			if !within(pkg.PkgPath, module) || within(imported.PkgPath, module) {
				follow(imported)
			}
		}
	}
	for _, pkg := range named {
		if pkg.Module == nil {
			// Files named on the command line have no module.
			pkg.Module = &packages.Module{}
		}
		follow(pkg)
	}
	return followed
}

// isService reports whether a package of Sortie stores, loads or shows things, and computes nothing of a game's.
func isService(path string) bool {
	for _, folder := range []string{"ecs", "assets", "igxi", "internal", "testrig"} {
		if within(path, module+"/"+folder) {
			return true
		}
	}
	return path != runtimePath && within(path, runtimePath)
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// parseFollowed returns a parser that drops the function bodies of other packages, which saves most of the time.
func parseFollowed(listed []*packages.Package, followed map[string]bool) func(*token.FileSet, string, []byte) (*ast.File, error) {
	whole := map[string]bool{}
	for pkg := range packages.Postorder(listed) {
		for _, name := range pkg.CompiledGoFiles {
			whole[name] = followed[pkg.ID]
		}
	}
	return func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
		if whole[name] {
			return parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		}
		file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
		if err != nil {
			return file, err
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				function.Body = nil
			}
		}
		return file, nil
	}
}

func build(fset *token.FileSet, named []*packages.Package, followed map[string]bool) (*program, error) {
	p := &program{fset: fset, ssa: ssa.NewProgram(fset, ssa.InstantiateGenerics), sources: map[*token.File]*source{}}
	isNamed := map[*packages.Package]bool{}
	for _, pkg := range named {
		isNamed[pkg] = true
	}
	var failures []error
	for pkg := range packages.Postorder(named) {
		for _, failure := range pkg.Errors {
			if followed[pkg.ID] || failure.Kind == packages.ListError {
				failures = append(failures, failure)
			}
		}
		if !followed[pkg.ID] {
			p.ssa.CreatePackage(pkg.Types, nil, nil, true)
			continue
		}
		p.followed = append(p.followed, pkg)
		if isNamed[pkg] {
			p.named = append(p.named, pkg)
		}
		editable := isNamed[pkg] || pkg.Module != nil && pkg.Module.Main
		for _, file := range pkg.Syntax {
			p.sources[fset.File(file.FileStart)] = &source{pkg, file, editable, excusedLines(fset, file)}
		}
	}
	if len(failures) > 0 {
		return nil, fmt.Errorf("the packages do not build:\n%w", errors.Join(failures...))
	}
	for _, pkg := range p.followed {
		for _, file := range pkg.Syntax {
			markRoundings(file, pkg.TypesInfo)
		}
		p.ssa.CreatePackage(pkg.Types, pkg.Syntax, pkg.TypesInfo, true)
	}
	p.ssa.Build()
	return p, nil
}

// markRoundings rewrites float32(x) as float32(^x). A conversion of a float to its own type
// forbids fusing, but package ssa leaves it out. The operator, which no float has, stays.
func markRoundings(file *ast.File, info *types.Info) {
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 || !info.Types[call.Fun].IsType() {
			continue
		}
		operand := info.Types[call.Args[0]]
		if operand.Value != nil || !mayBeFloat(operand.Type) || !mayBeFloat(info.TypeOf(call)) {
			continue
		}
		mark := &ast.UnaryExpr{OpPos: call.Args[0].Pos(), Op: token.XOR, X: call.Args[0]}
		info.Types[mark] = types.TypeAndValue{Type: operand.Type}
		call.Args[0] = mark
	}
}

func mayBeFloat(t types.Type) bool {
	_, generic := types.Unalias(t).(*types.TypeParam)
	return generic || isBasic(t, types.IsFloat)
}

func isBasic(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}
