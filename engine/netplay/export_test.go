package netplay

// Founding returns a number that goes up each time that the match is founded again.
func (s *Session) Founding() uint64 { return s.match.epoch / (epochRange / 2) }
