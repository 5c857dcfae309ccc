//go:build !glfw && !headless

package diagnose

import (
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/ebiten"
)

// windowedBackend is the backend that the build tags choose, as in package auto.
const windowedBackend = "ebiten"

func describeWindowedBackend() []driver.Fact { return ebiten.DescribeHardware() }
