package imports

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/disktest"
)

const module = "github.com/sortie/sortie/"

// mayImport gives, for each top folder, the others that its code may import. Tests may import any.
var mayImport = map[string][]string{
	"geom":     nil,
	"igxi":     nil,
	"internal": nil,
	"ecs":      {"internal"},
	"assets":   {"geom", "igxi", "internal"},
	"runtime":  {"geom", "igxi", "assets", "internal"},
	"engine":   {"geom", "igxi", "assets", "runtime", "ecs", "internal"},
	"cmd":      {"geom", "igxi", "assets", "runtime", "ecs", "engine", "internal"},
	"examples": {"geom", "igxi", "assets", "runtime", "ecs", "engine"},
	"bench":    {"geom", "igxi", "assets", "runtime", "ecs", "engine", "examples"},
	"testrig":  {"geom", "igxi", "assets", "runtime"},
	"checks":   nil,
}

// standardOnly matches the packages that need nothing outside the module.
var standardOnly = regexp.MustCompile(`^(geom|ecs|igxi|internal/deep)(/|$)`)

var (
	platformLibrary = regexp.MustCompile(`^github.com/(hajimehoshi/ebiten|ebitengine|go-gl)/`)
	// The programs called plain are the Ebitengine yardsticks of the benchmarks, and the hosts have windows of their own.
	mayImportPlatform = regexp.MustCompile(`^runtime/(ebiten|glfw|speaker)$|/plain$|^examples/host-`)
	mayLinkPlatform   = regexp.MustCompile(`^runtime/(auto|diagnose)$|^cmd/rtype$|/starter$|/templates/|^examples/|^bench/`)
	// The progress bar of the tools links it, and so does the debug text of that example.
	mayLinkHTTP = regexp.MustCompile(`^cmd/(igxi|sortie)$|^examples/host-ebiten$|^assets/httpfs$`)
)

// generator matches the packages that draw and compose the project's files. No game links them.
var generator = regexp.MustCompile(`/generate(/|$)|^internal/media/`)

var (
	roomPackage = regexp.MustCompile(`(^|/)engine/netplay/room(/|$)`)
	roomLibrary = regexp.MustCompile(`^github.com/(pion/(webrtc|ice|stun)|coder/websocket)(/|$)`)
	// Only programs import it, so that no part of the engine brings the network along.
	mayImportRoom = regexp.MustCompile(`^(cmd|examples|bench)/|^engine/netplay/room(/|$)`)
)

// networkCode returns a network package that pkg links although it is not online, or "".
func networkCode(pkg string, dependencies []string) string {
	if roomPackage.MatchString(pkg) || slices.ContainsFunc(dependencies, roomPackage.MatchString) {
		return ""
	}
	for _, linked := range dependencies {
		http := linked == "net/http" && !mayLinkHTTP.MatchString(pkg)
		// A backend reaches its display and its sound server through sockets. The engine has no use for any.
		sockets := linked == "net" && strings.HasPrefix(pkg, "engine")
		if http || sockets || roomLibrary.MatchString(linked) {
			return linked
		}
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	disktest.DependOnTree(t, "../..")
	for _, tags := range []string{"", "glfw", "headless"} {
		out, err := exec.Command("go", "list", "-e", "-tags", tags, "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "../../...").Output()
		if err != nil || !strings.Contains(string(out), module+"ecs|") {
			t.Fatalf("go list: %v", err)
		}
		for line := range strings.Lines(string(out)) {
			fields := strings.Split(strings.TrimPrefix(line, module), "|")
			for _, imported := range strings.Fields(fields[1]) {
				if problem := check(fields[0], imported); problem != "" {
					t.Errorf("%s imports %s: %s", fields[0], imported, problem)
				}
			}
			if linked := networkCode(fields[0], strings.Fields(fields[2])); linked != "" {
				t.Errorf("with tags %q, %s links %s", tags, fields[0], linked)
			}
			allowed := mayImportPlatform.MatchString(fields[0]) || tags != "headless" && mayLinkPlatform.MatchString(fields[0])
			if !allowed && slices.ContainsFunc(strings.Fields(fields[2]), platformLibrary.MatchString) {
				t.Errorf("with tags %q, %s links a window or sound library", tags, fields[0])
			}
		}
	}
}

func check(pkg, imported string) string {
	from, _, _ := strings.Cut(pkg, "/")
	own, ours := strings.CutPrefix(imported, module)
	to, _, _ := strings.Cut(own, "/")
	allowed, known := mayImport[from]
	switch {
	case !known:
		return "its folder is not in the layout"
	case !ours && standardOnly.MatchString(pkg) && strings.Contains(to, "."):
		return "it may use only the standard library"
	case platformLibrary.MatchString(imported) && !mayImportPlatform.MatchString(pkg):
		return "only a backend may"
	case roomPackage.MatchString(imported) && !mayImportRoom.MatchString(pkg):
		return "only a program may"
	case ours && strings.HasPrefix(own, "internal/media/") && !generator.MatchString(pkg):
		return "only a generator of art or sound may"
	case generator.MatchString(pkg) && (to == "assets" || to == "internal"):
		return ""
	case ours && to != from && !slices.Contains(allowed, to):
		return "that is against the direction of imports"
	case strings.HasPrefix(pkg, "cmd/rtype") && ours && to == "internal":
		return "the game may use only what another module could"
	}
	return ""
}

// The browser has these itself, and each would add hundreds of kilobytes to a download.
func TestAnOnlineGameLinksNoNetworkStackOnTheWeb(t *testing.T) {
	list := exec.Command("go", "list", "-deps", module+"cmd/rtype", module+"engine/netplay/room")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "syscall/js") {
		t.Fatalf("go list: %v", err)
	}
	for linked := range strings.FieldsSeq(string(out)) {
		if linked == "net/http" || linked == "crypto/tls" || roomLibrary.MatchString(linked) {
			t.Errorf("it links %s", linked)
		}
	}
}
