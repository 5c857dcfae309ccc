package main

import (
	"fmt"
	"slices"
)

// timeRow returns each program's time in each round.
func (b *bench) timeRow(r row, programs []program) ([][]float64, error) {
	files, err := b.build(programs...)
	if err != nil {
		return nil, err
	}
	times, err := inTurn(b.rounds, files, func(file string) (float64, error) { return b.frameTime(r, file) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return times, nil
}

// eachRow times the programs of each chosen row, and prints the cells that are made of their times.
func (b *bench) eachRow(heading string, rows []row, programs func(row) []program, cells func(times [][]float64) []string) error {
	for _, r := range rows {
		if !b.chooses(r.name, r.quick) {
			continue
		}
		times, err := b.timeRow(r, programs(r))
		if err != nil {
			return err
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
	for _, r := range ownRows {
		if !b.chooses(r.name, r.quick) {
			continue
		}
		_, sortie := r.packages()
		var times [2][][]float64
		for i, sized := range r.sizes() {
			var err error
			if times[i], err = b.timeRow(sized, onBothBackends("", sortie)); err != nil {
				return err
			}
		}
		small, large := times[0], times[1]
		cell := func(backend int) string {
			return fmt.Sprintf("%.2f; %.2f", median(small[backend]), median(large[backend]))
		}
		b.printRow("Milliseconds for a frame of | So many, and ten times that | GLFW backend | Ebitengine backend", r.name, fmt.Sprint(r.count), cell(0), cell(1))
	}
	return nil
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
