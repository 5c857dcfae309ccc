//go:build !js

package speaker

import (
	"os"
	"runtime"
)

// keepProcessorsFree lets Go run more goroutines than there are cores, until the speaker
// is closed. Go has no priorities, so with every processor taken the goroutine that
// feeds the device would wait 10 ms or more at each step, and the sound would break
// up. The system's scheduler wakes it at once. A limit that the user or a container
// has set is left alone.
func (s *speaker) keepProcessorsFree() {
	// One is for the game beside a loader on each core, and one for the goroutine that feeds the device.
	const spareProcessors = 2
	s.mu.Lock()
	defer s.mu.Unlock()
	cores := runtime.NumCPU()
	if s.read != nil && runtime.GOMAXPROCS(0) == cores && os.Getenv("GOMAXPROCS") == "" {
		raised := cores + spareProcessors
		runtime.GOMAXPROCS(raised)
		s.restoreProcessors = func() {
			// The program may have chosen a number of its own since.
			if runtime.GOMAXPROCS(0) == raised {
				runtime.SetDefaultGOMAXPROCS()
			}
		}
	}
}
