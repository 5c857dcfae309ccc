//go:build !js

package diagnose

import (
	goruntime "runtime"

	"github.com/sortie/sortie/runtime/driver"
)

func processorFact(name string) driver.Fact {
	return fact("Processor", "%s, %d threads", name, goruntime.NumCPU())
}
