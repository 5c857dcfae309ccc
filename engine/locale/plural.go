package locale

import (
	"slices"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

// form is one of Unicode's plural categories.
type form uint8

// other is the form that every message has.
const other form = 0

const formCount = 6

var formNames = [formCount]string{"other", "zero", "one", "two", "few", "many"}

const (
	// smallCounts is how many counts, from 0, have their forms listed in advance.
	smallCounts = 200
	// maxThousands bounds the forms of round numbers that are remembered.
	maxThousands = 1024
)

// pluralRules choose a language's form for a count. They ask go-i18n, which allocates, and remember its answers.
type pluralRules struct {
	localizer *i18n.Localizer
	small     [smallCounts]form
	thousands *thousands
}

type thousands struct {
	mu    sync.Mutex
	forms map[int]form
}

// newPluralRules gives a language that Unicode has no rules for those of English.
func newPluralRules(tag language.Tag) pluralRules {
	// Each form of this message is its own name.
	names := &i18n.Message{ID: "form", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	bundle := i18n.NewBundle(tag)
	if err := bundle.AddMessages(tag, names); err != nil {
		return newPluralRules(language.English)
	}
	r := pluralRules{localizer: i18n.NewLocalizer(bundle), thousands: &thousands{forms: map[int]form{}}}
	for count := range r.small {
		r.small[count] = r.ask(count)
	}
	return r
}

func (r *pluralRules) ask(count int) form {
	name, err := r.localizer.Localize(&i18n.LocalizeConfig{MessageID: "form", PluralCount: count, TemplateParser: template.IdentityParser{}})
	if err != nil {
		return other
	}
	return form(slices.Index(formNames[:], name))
}

func (r *pluralRules) formOf(count int) form {
	count = max(count, -count, 0)
	if count < smallCounts {
		return r.small[count]
	}
	// Above a hundred, every rule goes by the last two digits, but for those about whole thousands and millions.
	if count%1000 != 0 {
		return r.small[100+count%100]
	}
	known := r.thousands
	known.mu.Lock()
	defer known.mu.Unlock()
	f, ok := known.forms[count]
	if !ok {
		if len(known.forms) == maxThousands {
			clear(known.forms)
		}
		f = r.ask(count)
		known.forms[count] = f
	}
	return f
}
