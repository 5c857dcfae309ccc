package manual

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	change = regexp.MustCompile("(?ms)^```diff\n--- (\\S+)\n(.*?)^```")
	// renaming finds a change that the page gives in words.
	renaming = regexp.MustCompile("In `(\\S+)`, also change each `(.*?)` to `(.*?)`")
)

// patch applies the hunks of a diff, which has no line numbers, to a source. Each must match in just one place.
func patch(source, diff string) (string, error) {
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		before, after := "\n", "\n"
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if count := strings.Count(source, before); count != 1 {
			return "", fmt.Errorf("this is in %d places:%s", count, before)
		}
		source = strings.Replace(source, before, after, 1)
	}
	return source, nil
}

func TestTheTutorialsGameCompilesAfterEachStepAndPassesItsTests(t *testing.T) {
	sources := map[string]string{}
	for _, file := range glob(t, root+"cmd/sortie/internal/starter/*.go") {
		sources[filepath.Base(file)] = read(t, file)
	}
	c, changes := newChecker(t), 0
	for step := range strings.SplitSeq(read(t, root+"docs/tutorial.md"), "\n## ") {
		title, _, _ := strings.Cut(step, "\n")
		for _, match := range change.FindAllStringSubmatch(step, -1) {
			patched, err := patch(sources[match[1]], match[2])
			if err != nil {
				t.Fatalf("%s: %s: %v", title, match[1], err)
			}
			sources[match[1]] = patched
			changes++
		}
		for _, match := range renaming.FindAllStringSubmatch(step, -1) {
			sources[match[1]] = strings.ReplaceAll(sources[match[1]], match[2], match[3])
		}
		for _, problem := range c.check(false, sources["main.go"], sources["game.go"], sources["game_test.go"]) {
			t.Fatalf("%s: %v", title, problem)
		}
	}
	if changes == 0 {
		t.Fatal("found no changes")
	}
	testStarterWith(t, sources)
}

// testStarterWith runs the starter's tests as if its files had other contents.
func testStarterWith(t *testing.T, sources map[string]string) {
	starter, err := filepath.Abs(root + "cmd/sortie/internal/starter")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	write := func(name, contents string) string {
		file := filepath.Join(folder, name)
		if err := os.WriteFile(file, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	var replacements []string
	for name, source := range sources {
		replacements = append(replacements, fmt.Sprintf("%q: %q", filepath.Join(starter, name), write(name, source)))
	}
	overlay := write("overlay.json", `{"Replace": {`+strings.Join(replacements, ", ")+`}}`)
	out, err := exec.Command("go", "test", "-overlay", overlay, "-vet", "off", "-tags", "headless", "-v", starter).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: TestTwoMachinesAgree") {
		t.Errorf("go test: %v\n%s", err, out)
	}
}
