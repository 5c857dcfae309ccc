package vet

import (
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	wantComment = regexp.MustCompile(`// want (.*)`)
	quoted      = regexp.MustCompile(`"(\\.|[^"])*"|` + "`[^`]*`")
)

func readLines(t *testing.T, file string) []string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n")
}

// Each line of the test data that ends in // want "text" has one finding for each text, and no other line has any.
func TestFindsWhatIsWantedAndNoMore(t *testing.T) {
	findings, err := Check(Options{Patterns: []string{"./testdata/fuse", "./testdata/hazards", "./testdata/pointers", "./testdata/reach"}})
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob("testdata/*/*.go")
	for _, file := range append(files, "testdata/reach/rules/rules.go") {
		for i, line := range readLines(t, file) {
			for _, literal := range quoted.FindAllString(wantComment.FindString(line), -1) {
				want, _ := strconv.Unquote(literal)
				found := slices.IndexFunc(findings, func(f Finding) bool {
					return strings.HasSuffix(f.Position.Filename, filepath.Clean(file)) && f.Position.Line == i+1 && strings.Contains(f.Message, want)
				})
				if found < 0 {
					t.Errorf("%s:%d: missed %q", file, i+1, want)
					continue
				}
				findings = slices.Delete(findings, found, found+1)
			}
		}
	}
	for _, f := range findings {
		t.Errorf("%v: unwanted: %s", f.Position, f.Message)
	}
}

var (
	caseMethod       = regexp.MustCompile(`\(\w* ?\*cases\)[. ](\w+)`)
	fusedInstruction = regexp.MustCompile(`\tFN?M(ADD|SUB)[SD]\t`)
)

// fusedCases compiles a copy of the fuse package for arm64, and returns the cases that have a fused instruction.
func fusedCases(t *testing.T, dir string) map[string]bool {
	t.Helper()
	build := exec.Command("go", "build", "-gcflags=-S", dir)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, assembly)
	}
	fused := map[string]bool{}
	var current []string
	for line := range strings.Lines(string(assembly)) {
		if strings.Contains(line, " STEXT") {
			current = caseMethod.FindStringSubmatch(line)
		}
		if current != nil {
			fused[current[1]] = fused[current[1]] || fusedInstruction.MatchString(line)
		}
	}
	return fused
}

func TestCasesFuseAsTheCompilerDoes(t *testing.T) {
	fused := fusedCases(t, "./testdata/fuse")
	for declaration := range strings.SplitSeq(strings.Join(readLines(t, "testdata/fuse/fuse.go"), "\n"), "\n\n") {
		method := caseMethod.FindStringSubmatch(declaration)
		if method == nil {
			continue
		}
		want := strings.Contains(declaration, "// want") || strings.Contains(declaration, "// fuses")
		if got, compiled := fused[method[1]]; !compiled || got != want {
			t.Errorf("%s: compiled %v, fused %v, want fused %v", method[1], compiled, got, want)
		}
	}
}

// enterModule goes into a module of its own, which uses this checkout and holds the given files.
func enterModule(t *testing.T, files map[string]string) {
	t.Helper()
	checkout, err := filepath.Abs("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	files["go.sum"] = strings.Join(readLines(t, filepath.Join(checkout, "go.sum")), "\n")
	files["go.mod"] = "module example.com/game\ngo 1.26.0\nrequire " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(checkout) + "\n" + files["go.mod"]
	t.Chdir(t.TempDir())
	t.Setenv("GOFLAGS", "-mod=mod -buildvcs=false")
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func check(t *testing.T) []Finding {
	t.Helper()
	findings, err := Check(Options{Patterns: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestFixLeavesNothingToFuse(t *testing.T) {
	const windows = "\ufeffpackage fuse\r\n\r\n//sortie:tick\r\nfunc  odd(a, b float32) float32 { return%s(a*b)+a }\r\n"
	enterModule(t, map[string]string{
		"fuse.go":    strings.Join(readLines(t, "testdata/fuse/fuse.go"), "\n"),
		"windows.go": strings.Replace(windows, "%s", "", 1),
	})
	if err := Fix(check(t)); err != nil {
		t.Fatal(err)
	}
	if left := check(t); len(left) > 0 {
		t.Errorf("left %v", left)
	}
	fused := fusedCases(t, ".")
	for name, still := range fused {
		if still {
			t.Errorf("%s still fuses", name)
		}
	}
	mended := strings.Join(readLines(t, "fuse.go"), "\n")
	for _, want := range []string{"x.c = float32((float32(x.a*x.b)+x.c)*x.a) + x.b", "x.a = float32(x.a * (x.b + 1))", "-float32(x.a*x.b) + x.c"} {
		if !strings.Contains(mended, want) || len(fused) == 0 {
			t.Errorf("no %s in\n%s", want, mended)
		}
	}
	if got := strings.Join(readLines(t, "windows.go"), "\n"); got != strings.Replace(windows, "%s", " float32", 1) {
		t.Errorf("the file's own layout became %q", got)
	}
}

func TestALibrarysHazardIsReportedAtTheCall(t *testing.T) {
	const library = "package noise\nimport \"math\"\nfunc At(x float64) float64 { return wave(x) }\nfunc wave(x float64) float64 { return math.Cos(x) }\nfunc Half(x float64) float64 { return x * 0.3 }\n"
	enterModule(t, map[string]string{
		"go.mod":         "require example.com/noise v0.0.0\nreplace example.com/noise => ./noise\n",
		"noise/go.mod":   "module example.com/noise\ngo 1.26.0\n",
		"noise/noise.go": library,
		"game.go": `package game
import "example.com/noise"
//sortie:tick
func tick(x float64) float64 {
	noise.At(x) //sortie:ignore the result is unused
	y := noise.At(x)
	return y + noise.Half(x)
}`,
	})
	findings := check(t)
	if len(findings) != 2 {
		t.Fatalf("found %v", findings)
	}
	for i, want := range []string{"game.go:6:7 in a dependency, at noise.go:4, math.Cos", "game.go:7:11 a multiply-add with the product at noise.go:5"} {
		if got := findings[i].Position.String() + " " + findings[i].Message; !strings.Contains(got, want) || findings[i].Fixable() {
			t.Errorf("found %s, want %s and no fix", got, want)
		}
	}
}

func TestCodeThatDoesNotBuildIsAnError(t *testing.T) {
	enterModule(t, map[string]string{"game.go": "package game\nvar x int = missing\n"})
	for pattern, want := range map[string]string{".": "game.go:2:13", "./nowhere": "nowhere"} {
		if _, err := Check(Options{Patterns: []string{pattern}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", pattern, err, want)
		}
	}
}

// A function that a later Go adds to package math fails this until it is sorted into one list or the other.
func TestEachFunctionOfMathIsExactOrHasATwin(t *testing.T) {
	exact := strings.Fields(`Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Ilogb Inf
		IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc`)
	p, err := load(Options{Patterns: []string{module + "/geom"}})
	if err != nil {
		t.Fatal(err)
	}
	twins, math := p.named[0].Types.Scope(), p.named[0].Imports["math"].Types.Scope()
	for _, name := range math.Names() {
		function, ok := math.Lookup(name).(*types.Func)
		if ok && function.Exported() && !slices.Contains(exact, name) && (!slices.Contains(inexactMath, name) || twins.Lookup(name) == nil) {
			t.Errorf("math.%s is not known to be exact, nor forbidden with a twin", name)
		}
	}
}
