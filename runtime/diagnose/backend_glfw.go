//go:build glfw && !headless

package diagnose

import (
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/glfw"
)

// windowedBackend is the backend that the build tags choose, as in package auto.
const windowedBackend = "glfw"

func describeWindowedBackend() []driver.Fact { return glfw.DescribeHardware() }
