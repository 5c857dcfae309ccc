package locale

import "syscall/js"

// systemLanguages lists the browser's languages, best first.
func systemLanguages() []string {
	navigator := js.Global().Get("navigator")
	if !navigator.Truthy() || !navigator.Get("languages").Truthy() {
		return nil
	}
	list := navigator.Get("languages")
	names := make([]string, list.Length())
	for i := range names {
		names[i] = list.Index(i).String()
	}
	return names
}
