//go:build !linux && !windows && !darwin && !js

package diagnose

import "github.com/sortie/sortie/runtime/driver"

func describeSystem() []driver.Fact {
	return []driver.Fact{processorFact("unknown"), fact("Sound device", "unknown")}
}
