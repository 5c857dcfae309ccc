//go:build platforms

package platforms

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/disktest"
)

// runTests runs `go test -v`, or a test program with -test.v, and checks its output with checkTests.
func runTests(t *testing.T, cmd *exec.Cmd, required ...string) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	checkTests(t, string(output), err, required...)
}

var (
	skippedTest = regexp.MustCompile(`--- SKIP: (\S+)`)
	routineLine = regexp.MustCompile(`(?m)^ *(=== |--- PASS|ALSA lib ).*\n`)
)

// checkTests fails unless the tests of another program passed, the required ones among them.
// Each package must have run some, and only the lack of symbolic links may have skipped any.
func checkTests(t *testing.T, output string, err error, required ...string) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v:\n%s", err, routineLine.ReplaceAllString(output, ""))
	}
	if strings.Contains(output, "no tests to run") || !strings.Contains(output, "--- PASS") {
		t.Errorf("a package ran no test:\n%s", routineLine.ReplaceAllString(output, ""))
	}
	for _, name := range required {
		if !strings.Contains(output, "--- PASS: "+name+" ") {
			t.Errorf("%s did not run", name)
		}
	}
	skipped := skippedTest.FindAllStringSubmatch(output, -1)
	if len(skipped) != strings.Count(output, disktest.NoLinks) {
		t.Errorf("tests skipped:\n%s", routineLine.ReplaceAllString(output, ""))
	}
	for _, match := range skipped {
		notRun(t, match[1], "Wine 8 cannot make symbolic links")
	}
	t.Logf("%d tests and subtests passed", strings.Count(output, "--- PASS"))
}

// notRun logs a line that scripts/test.sh shows even when all has passed.
func notRun(t *testing.T, what, why string) {
	t.Helper()
	t.Logf("NOT RUN: %s: %s", what, why)
}
