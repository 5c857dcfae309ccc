package netplay

// Founder returns the machine whose world the match last started from.
func (s *Session) Founder() PeerID { return s.match.founder }
