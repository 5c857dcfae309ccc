package netplay

// Founding returns a number that changes each time that the match is founded again.
func (s *Session) Founding() uint64 { return s.match.epoch / (epochRange / 2) }
