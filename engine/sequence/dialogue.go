package sequence

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// Line is what a runner is saying or asking, for a dialogue box to show.
type Line struct {
	// Runner and Serial together tell one showing of a line from any other.
	Runner ecs.Entity
	Serial int32
	// Speaker is who says it. Its Source is the name in the file, which may also be that of an actor.
	Speaker Text
	// Mood is a word of the file's, for choosing a portrait or a voice.
	Mood string
	// Text is empty for choices with no question.
	Text Text
	// Choices are those on offer now. They are valid until the system is next asked for a line.
	Choices []Choice
	// Selected is the index in Choices that the actions of [System.Bind] have reached.
	Selected int
	// TicksLeft, unless it is 0, is how long it is until the line ends by itself.
	TicksLeft int

	command uint8
}

// Choice is an answer that players may give.
type Choice struct {
	Text Text
	// number counts all of the line's choices in the file, also those that are not on offer.
	number int32
}

// noChoice is the number in an answer to a line that has no choices.
const noChoice = -1

// Answer returns the command that ends the line, with an index in Choices if it has any.
// Give it to [engine.Engine.Send]. Once the line has ended, the command does nothing.
// It panics if the line has choices and the index is not one of them.
func (l *Line) Answer(choice int) engine.Command {
	number := int32(noChoice)
	if len(l.Choices) > 0 {
		if choice < 0 || choice >= len(l.Choices) {
			panic("sequence: Answer needs an index in the line's Choices")
		}
		number = l.Choices[choice].number
	}
	return engine.Command{Kind: l.command, Values: [3]int32{int32(l.Runner.Index()), l.Serial, number}}
}

// Line returns what an entity's runner is showing, if anything. It changes nothing in the world.
func (s *System) Line(runner ecs.Entity) (Line, bool) {
	r := s.runners.Get(runner)
	if r == nil || r.State != Speaking {
		return Line{}, false
	}
	script, ok := assets.Get(s.manager, r.Script)
	if !ok {
		return Line{}, false
	}
	current := script.stepAt(&r.Place)
	if current == nil {
		// The file has been edited, and no tick has run since.
		current = script.find(&r.Place)
	}
	if current == nil || current.op != opSay {
		return Line{}, false
	}
	line := Line{
		Runner: runner, Serial: r.Serial, command: s.Command,
		Speaker: plainText(current.line.speaker), Mood: current.line.mood, Text: current.line.text,
	}
	if current.ticks > 0 {
		line.TicksLeft = int(max(current.ticks-r.Elapsed, 1))
	}
	s.choices = s.choices[:0]
	for i := range int32(len(current.line.options)) {
		if !s.isOffered(current, i) {
			continue
		}
		if i == r.Selected {
			line.Selected = len(s.choices)
		}
		s.choices = append(s.choices, Choice{Text: current.line.options[i].text, number: i})
	}
	line.Choices = s.choices
	return line, true
}

// Showing returns the line that a player should see in a dialogue box, if any.
// It leaves out Background runners. Of several, it takes the one whose entity has the lowest index.
func (s *System) Showing(player int) (Line, bool) { return s.Line(s.speakerTo(player)) }

func (s *System) speakerTo(player int) (first ecs.Entity) {
	for e, row := range s.query.All() {
		r := row.Get()
		if r.State == Speaking && !r.Background && r.includes(player) && (first.IsZero() || e.Index() < first.Index()) {
			first = e
		}
	}
	return first
}

func (s *System) isOffered(current *step, number int32) bool {
	options := current.line.options
	return number >= 0 && int(number) < len(options) && options[number].guard.holds(s.flags)
}

// nextOffered returns the first choice on offer after one, going up or down the list and round its end, or noChoice.
func (s *System) nextOffered(current *step, from, direction int32) int32 {
	count := int32(len(current.line.options))
	for range count {
		from = ((from+direction)%count + count) % count
		if s.isOffered(current, from) {
			return from
		}
	}
	return noChoice
}

// speak shows a line, and reports whether there is anything to show.
func (s *System) speak(r *Runner, current *step) bool {
	r.Selected = s.nextOffered(current, noChoice, 1)
	if current.line.text.Key == "" && r.Selected == noChoice {
		return false
	}
	r.State = Speaking
	r.Serial++
	return true
}

// answer reads the players' inputs for a runner's line. It reports whether the line is over, and which step follows.
func (s *System) answer(self ecs.Entity, r *Runner, current *step) (next int, answered bool) {
	// The game may have changed a flag since the choices were shown.
	if !s.isOffered(current, r.Selected) {
		r.Selected = s.nextOffered(current, noChoice, 1)
	}
	for player := range s.engine.Players().All() {
		if r.includes(player) && (s.answersByCommand(player, self, r, current) || s.answersByAction(player, self, r, current)) {
			r.Answerer = uint8(player)
			answered = true
			break
		}
	}
	timedOut := current.ticks > 0 && r.Elapsed >= current.ticks
	switch {
	case r.Selected == noChoice:
		return current.target, answered || timedOut || current.line.text.Key == ""
	case answered:
		return current.line.options[r.Selected].target, true
	}
	return current.target, timedOut
}

func (s *System) answersByCommand(player int, self ecs.Entity, r *Runner, current *step) bool {
	command := &s.engine.InputOf(player).Command
	if command.Kind != s.Command || int(command.Values[0]) != self.Index() || command.Values[1] != r.Serial {
		return false
	}
	if number := command.Values[2]; s.isOffered(current, number) {
		r.Selected = number
		return true
	}
	return r.Selected == noChoice
}

// controls are the actions that answer lines.
type controls struct{ accept, previous, next engine.Action }

// Bind lets players answer with actions: accept ends a line or takes the selected choice, and
// previous and next move the selection. A dialogue box that sends [Line.Answer] itself needs no such call.
func (s *System) Bind(accept, previous, next engine.Action) {
	s.controls = &controls{accept, previous, next}
}

// noteListeners runs before any line of the tick ends, so that one press never answers two.
func (s *System) noteListeners() {
	clear(s.listening[:])
	for player := range s.engine.Players().All() {
		if s.controls != nil && s.engine.InputOf(player).Presses != 0 {
			s.listening[player] = s.speakerTo(player)
		}
	}
}

func (s *System) answersByAction(player int, self ecs.Entity, r *Runner, current *step) bool {
	if s.listening[player] != self {
		return false
	}
	in := s.engine.InputOf(player)
	if in.Pressed(s.controls.previous) {
		r.Selected = s.nextOffered(current, r.Selected, -1)
	}
	if in.Pressed(s.controls.next) {
		r.Selected = s.nextOffered(current, r.Selected, 1)
	}
	return in.Pressed(s.controls.accept)
}
