package main

import (
	"fmt"
	"slices"
)

// eachRow times the programs of each chosen row, and prints the cells that are made of their times.
func (b *bench) eachRow(heading string, rows []row, programs func(row) []program, cells func(times [][]float64) []string) error {
	for _, r := range rows {
		if !b.chooses(r.name, r.quick) {
			continue
		}
		files, err := b.build(programs(r)...)
		if err != nil {
			return err
		}
		times, err := inTurn(b.rounds, files, func(file string) (float64, error) { return b.frameTime(r, file) })
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		b.printRow(heading, slices.Insert(cells(times), 0, r.name)...)
	}
	return nil
}

func (b *bench) besidePlain() error {
	programs := func(r row) []program {
		plain, sortie := r.packages()
		return append([]program{{pkg: plain}}, onBothBackends("", sortie)...)
	}
	return b.eachRow("A frame of | Plain Ebitengine | GLFW backend | Ebitengine backend", rows, programs, besideFirst)
}

func (b *bench) alone() error {
	programs := func(r row) []program {
		_, sortie := r.packages()
		return onBothBackends("", sortie)
	}
	cells := func(times [][]float64) []string { return []string{milliseconds(times[0]), milliseconds(times[1])} }
	return b.eachRow("A frame of | GLFW backend | Ebitengine backend", ownRows, programs, cells)
}

func (b *bench) besideCheckout() error {
	programs := func(r row) []program {
		_, sortie := r.packages()
		theirs, ours := onBothBackends(b.against, sortie), onBothBackends("", sortie)
		return []program{theirs[0], ours[0], theirs[1], ours[1]}
	}
	cells := func(times [][]float64) []string { return append(besideFirst(times[:2]), besideFirst(times[2:])...) }
	return b.eachRow("A frame of | GLFW there | GLFW here | Ebitengine there | Ebitengine here", rows, programs, cells)
}

func speedUp(theirs, own float64) float64 { return theirs / own }

func milliseconds(times []float64) string { return fmt.Sprintf("%.2f ms", median(times)) }

// besideFirst gives each program's time, and how many times as fast as the first the others are.
func besideFirst(times [][]float64) []string {
	cells := []string{milliseconds(times[0])}
	for _, own := range times[1:] {
		speed := medianOfPairs(times[0], own, speedUp)
		cells = append(cells, fmt.Sprintf("%s, %.2fx", milliseconds(own), speed))
	}
	return cells
}
