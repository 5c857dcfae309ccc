package netplay

// Founding returns a number that changes each time that the match is founded again.
func (s *Session) Founding() uint64 { return s.match.epoch / (epochRange / 2) }

// The kinds of message that tests make themselves.
const (
	KindFetch = kindFetch
	KindAdmit = kindAdmit
)

// Numbers returns a message that holds only numbers.
func Numbers(k kind, numbers ...uint64) []byte {
	var w writer
	w.fixed(uint64(k), 8)
	for _, number := range numbers {
		w.number(number)
	}
	return w.bytes
}

// Want returns the announcement by which a member asks for seats.
func Want(seats uint8) []byte { return []byte{byte(kindWant), seats, 0} }

// Tenures returns the number of tenures that the session keeps.
func (s *Session) Tenures() int { return len(s.match.tenures) }
