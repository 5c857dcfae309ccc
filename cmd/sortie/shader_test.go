package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runShader(t *testing.T, args ...string) error {
	t.Helper()
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("downloads and builds Ebitengine's shader compiler: run `make test`")
	}
	cmd := newRootCommand()
	cmd.SetArgs(append([]string{"shader"}, args...))
	return cmd.Execute()
}

func TestEveryShaderInTheProjectHasCurrentGLSL(t *testing.T) {
	if err := runShader(t, "--check", "../.."); err != nil {
		t.Fatal(err)
	}
}

func TestShaderCompilerIsTheVersionThatTheBackendLinks(t *testing.T) {
	module, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.Replace(kageCompiler, "/internal/shadercollector@", " ", 1); !strings.Contains(string(module), want) {
		t.Fatalf("go.mod does not require %s: update kageCompiler, and make the GLSL again", want)
	}
}

func TestShaderNoticesDriftAndNamesErrors(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my effect.kage")
	write := func(start, result string) {
		source := start + "//kage:unit pixels\r\npackage main\r\nfunc Fragment() vec4 {\r\n\treturn " + result + "\r\n}\r\n"
		if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("", "vec4(1)")
	if err := runShader(t, file); err != nil {
		t.Fatal(err)
	}
	write("\ufeff", "vec4(1)")
	if err := runShader(t, "--check", file); err != nil {
		t.Errorf("a byte-order mark counts as a change: %v", err)
	}
	write("", "vec4(0.5)")
	if err := runShader(t, "--check", file); err == nil {
		t.Error("an edit went unnoticed")
	}
	write("", "nothing")
	if err := runShader(t, file); err == nil || !strings.HasPrefix(err.Error(), file+":4:") {
		t.Errorf("got %v, want the file and line 4", err)
	}
}
