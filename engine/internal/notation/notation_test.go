package notation

import (
	"reflect"
	"testing"
)

func TestWordsAndSignsMeanTheSame(t *testing.T) {
	want := [][]Test{
		{{"met", less | greater, "0"}, {"angry", equal, "0"}},
		{{"gold", equal | greater, "-0.5"}, {"keys", less | greater, "doors"}},
	}
	for _, text := range []string{
		"met and not angry or gold >= -0.5 and keys != doors",
		"met&&!angry||gold>=-0.5&&keys!=doors",
		"met AND angry = 0 Or not gold < -0.5 and !keys == doors",
	} {
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v and error %v", text, got, err)
		}
	}
}

func TestWhatIsNoConditionIsRefused(t *testing.T) {
	for _, text := range []string{"", "a and", "or a", "a b", "a => 1", "not a b c", "1 < a", "(a)", "a & b", "a < 1 < 2"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
