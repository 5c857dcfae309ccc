package astc

// A shortlist keeps the few items with the lowest scores, in order. Of equal
// scores the first offered comes first.
type shortlist[T any] struct {
	entries [24]ranked[T]
	count   int
	room    int
	limit   float32 // an item must score below this to get in
}

type ranked[T any] struct {
	score float32
	item  T
}

func (s *shortlist[T]) reset(room int, limit float32) {
	s.count = 0
	s.room = room
	s.limit = limit
}

func (s *shortlist[T]) ranked() []ranked[T] { return s.entries[:s.count] }

func (s *shortlist[T]) offer(score float32, item T) {
	if score < s.limit {
		s.insert(score, item)
	}
}

// insert adds an item that scores below the limit.
func (s *shortlist[T]) insert(score float32, item T) {
	s.count = min(s.count+1, s.room)
	i := s.count - 1
	for ; i > 0 && s.entries[i-1].score > score; i-- {
		s.entries[i] = s.entries[i-1]
	}
	s.entries[i] = ranked[T]{score, item}
	if s.count == s.room {
		s.limit = s.entries[s.count-1].score
	}
}

// wholeLimit is the starting limit for scores that are integers.
const wholeLimit = 1 << 24

// insertWhole is insert for a loop that keeps the limit as an integer. It
// returns the new limit.
func (s *shortlist[T]) insertWhole(score int, item T) int {
	s.insert(float32(score), item)
	return int(s.limit)
}
