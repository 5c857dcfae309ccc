package sequence

import "slices"

// alwaysWaits reports whether the step, if it runs, keeps its runner until a later tick.
func (s *step) alwaysWaits() bool {
	switch s.op {
	case opWait:
		return s.ticks > 0
	case opMove, opPlay:
		return s.waits
	case opSay:
		unconditional := func(choice option) bool { return len(choice.guard) == 0 }
		return s.line.text.Key != "" || slices.ContainsFunc(s.line.options, unconditional)
	}
	return false
}

// sameTickExits returns the steps that may follow step i with no tick between. A missing one is -1.
func (s *Script) sameTickExits(i int) [2]int {
	exits := [2]int{-1, -1}
	current := &s.steps[i]
	switch {
	case current.op == opEnd || current.alwaysWaits():
	case current.op == opJump || current.op == opSay:
		exits[0] = current.target
	default:
		exits[0] = i + 1
	}
	if len(current.guard) > 0 {
		exits[1] = current.otherwise
	}
	return exits
}

// checkLoops refuses a script in which a runner could come back to a step within one tick.
// So a tick runs each step at most once, whatever the flags.
func (s *Script) checkLoops() error {
	const (
		unseen = iota
		onPath
		cleared
	)
	states := make([]uint8, len(s.steps))
	var path []int
	for first := range s.steps {
		path = append(path[:0], first)
		for len(path) > 0 {
			current := path[len(path)-1]
			states[current] = onPath
			deeper := -1
			for _, next := range s.sameTickExits(current) {
				switch {
				case next < 0 || states[next] == cleared:
				case states[next] == onPath:
					// The last step of a loop in the file is its jump back.
					back := &s.steps[slices.Max(path[slices.Index(path, next):])]
					return s.errorAt(back.offset, `the loop back to %q can go round without waiting; put {"wait": 1} in it`, back.name)
				default:
					deeper = next
				}
			}
			if deeper >= 0 {
				path = append(path, deeper)
				continue
			}
			states[current] = cleared
			path = path[:len(path)-1]
		}
	}
	return nil
}
