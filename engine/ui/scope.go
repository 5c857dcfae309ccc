package ui

type id uint64

const rootID id = 1

func (i id) with(n uint64) id {
	x := (uint64(i) ^ n) * 0x9e3779b97f4a7c15
	return id(x^x>>29) | 1<<63
}

func (i id) withName(name string) id {
	i = i.with(0)
	for k := range len(name) {
		i = i.with(uint64(name[k]))
	}
	return i
}

type scope struct {
	id      id
	widgets uint64
}

// Push starts a group of widgets that are known by key, whatever comes before them. [UI.Pop] ends it.
func (u *UI) Push(key int) {
	u.scopes = append(u.scopes, scope{id: u.scope().id.with(uint64(key) << 1)})
}

// PushName is Push with a name for the key.
func (u *UI) PushName(key string) {
	u.scopes = append(u.scopes, scope{id: u.scope().id.withName(key)})
}

// Pop ends the group that Push began.
func (u *UI) Pop() {
	if len(u.scopes) < 2 {
		panic("ui: Pop has no group to end; call Push first")
	}
	u.scopes = u.scopes[:len(u.scopes)-1]
}

func (u *UI) scope() *scope {
	if !u.open {
		panic("ui: a widget was called outside a frame; call Begin first")
	}
	return &u.scopes[len(u.scopes)-1]
}

func (u *UI) nextID() id {
	s := u.scope()
	s.widgets++
	return s.id.with(s.widgets<<1 | 1)
}
