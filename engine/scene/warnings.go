package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/internal/spelling"
)

// maxWarnings keeps a report readable. Unknown data past it is still kept.
const maxWarnings = 100

// ErrUnknownComponent is the cause when a name is not registered. It wraps [objectio.ErrUnknown].
var ErrUnknownComponent = fmt.Errorf("%w component", objectio.ErrUnknown)

// UnknownComponentError gives the details of an [ErrUnknownComponent].
type UnknownComponentError struct {
	Name string
	// Nearest is the registered name that it may be a misspelling of, or empty.
	Nearest string
}

func (e *UnknownComponentError) Error() string {
	if e.Nearest != "" {
		return fmt.Sprintf("%v %.60q; did you mean %q?", ErrUnknownComponent, e.Name, e.Nearest)
	}
	return fmt.Sprintf("%v %.60q; the program must name it with scene.Register", ErrUnknownComponent, e.Name)
}

// Unwrap returns [ErrUnknownComponent].
func (*UnknownComponentError) Unwrap() error { return ErrUnknownComponent }

func (r *Registry) unknownComponent(name string) error {
	names := append([]string{keyResources, keyEntities}, entityKeys...)
	for _, t := range r.Components() {
		names = append(names, t.Name)
	}
	nearest, _ := spelling.Nearest(name, names)
	return &UnknownComponentError{name, nearest}
}

// Checker is a component that can tell whether it fits the resources that it names, such as
// an animation whose sheet must have its tag. CheckResources is called each time that a file
// sets the component, and an error becomes a warning. It must change nothing, and return
// nil while its resource is zero, as a variant of the prefab may set that.
type Checker interface {
	CheckResources(m *assets.Manager) error
}

// errNoPart is the cause when an id names a part that its prefab lacks.
var errNoPart = errors.New("the prefab no longer has the part")

// missing is the cause when a load goes on without something. It wraps [objectio.ErrMissing].
type missing struct{ error }

func (m missing) Unwrap() []error { return []error{m.error, objectio.ErrMissing} }

// loadResource lets a load that is not strict go on without a resource that it cannot have.
func (doc *document) loadResource(like assets.Ref, name string) (assets.Ref, error) {
	key := resourceName{like, name}
	if err := doc.unloadable[key]; err != nil {
		return nil, err
	}
	id, err := doc.load(like, name)
	if err == nil || doc.strict || errors.Is(err, assets.ErrClosed) {
		return id, err
	}
	doc.unloadable[key] = missing{err}
	return nil, doc.unloadable[key]
}

type resourceName struct {
	kind assets.Ref
	name string
}

// warn reports a cause at n, and keeps n for the next save if it was not read.
func (doc *document) warn(n *objectio.Node, cause error) {
	if errors.Is(cause, objectio.ErrUnknown) || errors.Is(cause, objectio.ErrMissing) {
		doc.collectUnread(n, cause)
	}
	doc.report(n, cause)
}

func (doc *document) warnOfComponent(n *objectio.Node, name string) {
	if doc.unknownNames[name] == nil {
		doc.unknownNames[name] = ErrUnknownComponent
		if len(doc.warnings) < maxWarnings {
			doc.unknownNames[name] = doc.registry.unknownComponent(strings.Clone(name))
		}
	}
	doc.warn(n, doc.unknownNames[name])
}

func (doc *document) report(n *objectio.Node, cause error) {
	if doc.firstWarning(cause) {
		doc.warnings = append(doc.warnings, &objectio.Error{File: doc.file, Line: n.Line, Path: n.Path(), Err: cause})
	}
}

func (doc *document) firstWarning(cause error) bool {
	if len(doc.warned) == maxWarnings || doc.warned[cause.Error()] {
		return false
	}
	doc.warned[cause.Error()] = true
	return true
}

// logWarnings hands the warnings to the asset manager, which logs each once.
func (doc *document) logWarnings() {
	for _, warning := range doc.warnings {
		doc.manager.Warn(warning)
	}
}
