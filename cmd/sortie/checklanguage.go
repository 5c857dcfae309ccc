package main

import "github.com/sortie/sortie/engine/locale"

// checkLanguage warns of what a translation lacks, or has in another form than its source language.
func checkLanguage(s subject) (facts, error) {
	problems, err := locale.Check(s.manager, s.file.Path)
	var found facts
	for _, problem := range problems {
		found.Warnings = append(found.Warnings, problem.Error())
	}
	return found, err
}
