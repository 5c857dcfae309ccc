package speaker

import "github.com/sortie/sortie/runtime/driver"

// DescribeHardware implements [driver.Describer].
func (s *speaker) DescribeHardware() []driver.Fact {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.idle == patience {
		return []driver.Fact{{Name: "Sound", Value: "no device is taking the game's sound"}}
	}
	// That the sound is taken proves nothing: on Windows oto reads it when there is no device too.
	return nil
}
