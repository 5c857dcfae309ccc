package controls

import (
	"errors"
	"slices"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// patience is how long a page waits for a press. So a gamepad can cancel without a button for that.
const patience = 5 * time.Second

// Page is a ready-made page for rebinding. Its words go through [ui.UI.Translate], under keys
// that start with "ui.", and so does each action's name, under "action." and that name.
type Page struct {
	// Table starts with every action, one player who has all devices, and Escape reserved.
	Table
	// Player is the index in Players of the one whose bindings show.
	Player int

	// names and keys are by action.
	names, keys []string
	// labels were made from the bindings in seen, which is by row.
	labels map[Slot]string
	seen   [][]engine.Binding

	capture Capture
	slot    Slot
	waited  time.Duration
	// refusal is why the latest change was not made, and holder the slot that it was about.
	refusal error
	holder  Slot
	changed bool
}

// NewPage returns a page for the actions that have been defined.
func NewPage(actions *engine.Actions) *Page {
	p := &Page{names: actions.Names(), labels: map[Slot]string{}}
	p.Table = Table{Actions: actions, Players: []engine.Devices{engine.AllDevices}, Reserved: []engine.Binding{engine.Key(input.KeyEscape)}}
	for action, name := range p.names {
		p.Rows = append(p.Rows, engine.Action(action))
		p.keys = append(p.keys, "action."+name)
	}
	return p
}

// Show fills the rest of the UI's column with the page. It reports whether a binding has changed: the moment to save them.
func (p *Page) Show(u *ui.UI) (changed bool) {
	p.changed = false
	p.refresh(u.Runtime())
	u.PushName("controls")
	u.Row(0, 0, 0, 0, 0)
	u.Next()
	for _, heading := range [...]string{u.Word("ui.keyboard", "Keyboard"), u.Word("ui.gamepad", "Gamepad")} {
		u.Caption(ui.PartNote, heading, u.Next().Union(u.Next()), runtime.AlignCenter, ui.State{})
	}
	// Two rows stay below the list.
	list := u.Space(u.Rest().Size().Y - 2*(u.Theme.RowHeight+u.Theme.Gap))
	u.BeginScroll("actions", list)
	for row := range p.Rows {
		p.showRow(u, row)
	}
	u.EndScroll()
	if u.Button(u.Word("ui.restore", "Restore the defaults")) {
		p.Actions.Reset()
		p.finish(Slot{}, nil)
	}
	u.Caption(ui.PartNote, p.explanation(u), u.Next(), runtime.AlignCenter, ui.State{})
	if p.capture.Active() {
		p.ask(u)
	}
	u.Pop()
	return p.changed
}

func (p *Page) name(u *ui.UI, row int) string {
	action := p.Rows[row]
	return u.Word(p.keys[action], p.names[action])
}

// refresh makes the labels afresh if any binding has changed, whoever changed it.
func (p *Page) refresh(in runtime.Input) {
	same := slices.EqualFunc(p.seen, p.Rows, func(seen []engine.Binding, action engine.Action) bool {
		return slices.Equal(seen, p.Actions.Bindings(action))
	})
	if same {
		return
	}
	p.seen = p.seen[:0]
	for _, action := range p.Rows {
		p.seen = append(p.seen, slices.Clone(p.Actions.Bindings(action)))
	}
	clear(p.labels)
	for s := range p.Slots {
		if b, ok := p.At(s); ok {
			p.labels[s] = Label(in, b)
		}
	}
}

func (p *Page) showRow(u *ui.UI, row int) {
	u.Row(0, 0, 0, 0, 0)
	u.Caption(ui.PartLabel, p.name(u, row), u.Next(), runtime.AlignStart, ui.State{})
	for column := range Columns {
		slot, cell := Slot{p.Player, row, column}, u.Next()
		state := u.Interact(cell)
		u.Box(ui.PartSlot, cell, state)
		u.Caption(ui.PartRow, p.labels[slot], cell, runtime.AlignCenter, state)
		switch {
		case state.Clicked:
			p.capture.Start()
			p.slot = slot
			p.waited = 0
			p.refusal = nil
		case state.Focused && u.Pressed(ui.Alternate):
			p.finish(slot, p.Clear(slot))
		}
	}
}

// ask shows the dialog that waits for a press. Its buttons are for the pointer alone, as any key may be the answer.
func (p *Page) ask(u *ui.UI) {
	in := u.Runtime()
	u.BeginDialog("capture", 13*u.Theme.RowHeight)
	u.Heading(p.name(u, p.slot.Row))
	if p.slot.OnPad() {
		u.Paragraph(u.Word("ui.pressButton", "Press a button, or push a stick"))
	} else {
		u.Paragraph(u.Word("ui.pressKey", "Press a key or a mouse button"))
	}
	u.Bar("", 1-float32(p.waited)/float32(patience))
	u.Row(0, 0)
	emptied := pointerButton(u, u.Word("ui.clear", "Clear"))
	cancelled := pointerButton(u, u.Word("ui.cancel", "Cancel"))
	u.EndDialog()

	in.WithholdPresses(input.AllDevices)
	p.waited += in.FrameTime()
	switch {
	case emptied.Clicked:
		p.capture.Cancel()
		p.finish(p.slot, p.Clear(p.slot))
	case cancelled.Clicked || p.waited > patience:
		p.capture.Cancel()
	case !emptied.Held && !cancelled.Held:
		b, captured := p.capture.Step(in)
		if captured && b != engine.Key(input.KeyEscape) && (b.Device() == input.Pads) == p.slot.OnPad() && u.Source() != input.SourceTouch {
			p.finish(p.Bind(p.slot, b))
		}
	}
}

func pointerButton(u *ui.UI, label string) ui.State {
	area := u.Next()
	state := u.Clickable(area)
	u.Box(ui.PartButton, area, state)
	u.Caption(ui.PartButton, label, area, runtime.AlignCenter, state)
	return state
}

func (p *Page) finish(holder Slot, refusal error) {
	p.holder = holder
	p.refusal = refusal
	p.changed = refusal == nil
}

func (p *Page) explanation(u *ui.UI) string {
	switch {
	case errors.Is(p.refusal, ErrReserved):
		return u.Word("ui.reserved", "That one is not free")
	case errors.Is(p.refusal, ErrLast):
		return u.Join(p.name(u, p.holder.Row), ": ", u.Word("ui.needsOne", "needs at least one"))
	}
	return ""
}
