//go:build platforms

package platforms

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// A backend is a windowed one, with the package of its conformance test.
type backend struct {
	name, pkg      string
	linux, windows target
}

var backends = []backend{
	{"Ebitengine", "./runtime/ebiten", linuxEbiten, windowsEbiten},
	{"GLFW", "./runtime/glfw", linuxGLFW, windowsGLFW},
}

// conformanceFlags make a backend's test program run the conformance suite.
var conformanceFlags = []string{"-test.v", "-test.timeout=10m", "-test.run=^TestConformance$"}

// testConformance runs the suite on both backends, with settings of Mesa in the environment.
func testConformance(t *testing.T, mesa []string) {
	for _, b := range backends {
		t.Run(b.name, func(t *testing.T) {
			display := xtest.Start(t)
			display.Env = append(display.Env, mesa...)
			cmd := display.Command(b.linux.buildTests(t, b.pkg), conformanceFlags...)
			cmd.Dir = filepath.Join(root, b.pkg)
			output, err := display.RunTests(cmd)
			checkTests(t, output, err, "TestConformance")
		})
	}
}

// describeOpenGL returns what glxinfo says of the OpenGL that Mesa gives with some settings.
func describeOpenGL(t *testing.T, mesa []string) (string, error) {
	display := xtest.Start(t)
	display.Env = append(display.Env, mesa...)
	out, err := display.Command(samples.Program(t, "glxinfo")).CombinedOutput()
	return string(out), err
}

// macOS stops at OpenGL 4.1, has it only as a forward-compatible context, and has neither BPTC nor ASTC.
func TestOpenGLAsOnMacOS(t *testing.T) {
	hidden := []string{"GL_ARB_texture_compression_bptc", "GL_KHR_texture_compression_astc_ldr"}
	mesa := []string{
		"MESA_GL_VERSION_OVERRIDE=4.1FC",
		"MESA_GLSL_VERSION_OVERRIDE=410",
		"MESA_EXTENSION_OVERRIDE=-" + strings.Join(hidden, " -"),
		// The GLFW backend writes its buffers in another way for this vendor.
		"force_gl_vendor=Apple",
	}
	description, err := describeOpenGL(t, mesa)
	must(t, err)
	if !strings.Contains(description, "core profile version string: 4.1 ") || strings.Contains(description, hidden[0]) || strings.Contains(description, hidden[1]) {
		t.Fatalf("Mesa has not taken the settings:\n%s", description)
	}
	testConformance(t, mesa)
}

// Zink is OpenGL on Vulkan, and lavapipe is Vulkan in software. Together they are a second driver.
func TestZinkOnLavapipe(t *testing.T) {
	drivers, err := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
	must(t, err)
	mesa := []string{
		"MESA_LOADER_DRIVER_OVERRIDE=zink",
		"GALLIUM_DRIVER=zink",
		"LIBGL_ALWAYS_SOFTWARE=1",
		"VK_ICD_FILENAMES=" + strings.Join(drivers, string(os.PathListSeparator)),
	}
	description, err := describeOpenGL(t, mesa)
	if err != nil || !strings.Contains(description, "renderer string: zink") {
		reason, _, _ := strings.Cut(description, "\n")
		notRun(t, "the conformance suite on zink", "zink does not start here: "+reason)
		return
	}
	testConformance(t, mesa)
	t.Run("exit", func(t *testing.T) { testCleanExit(t, mesa) })
}

// testCleanExit ends the game many times just after a frame, which the driver's threads may still be drawing.
func testCleanExit(t *testing.T, mesa []string) {
	display := xtest.Start(t)
	display.Env = append(display.Env, mesa...)
	for _, b := range backends {
		for range 10 {
			if out, err := display.Command(b.linux.build(t, game), "-ticks", "20").CombinedOutput(); err != nil {
				t.Fatalf("on %s: %v\n%s", b.name, err, out)
			}
		}
	}
}
